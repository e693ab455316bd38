"""Fills an index while a text is read, mistakes and all."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from pyopt.ir import Block, DiagnosticError, Operation, Type, Value
from pyopt.ir.diagnostics import abridged
from pyopt.ir.source import Source
from pyopt.ir.symbols import symbol_name
from pyopt.syntax.grammar import Grammar, GrammarGrew
from pyopt.syntax.recovery import RESULT_NAMES, STRING, RecoveringReader
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.scopes import RegionScope, ValueNames
from pyopt.syntax.tokens import Span, Token
from pyopt.workbench.lsp.index import Definition, Index, Mention, Statement

_SUFFIX = rb"(?:\d++|[\w$.-]++)"
_MENTION = re.compile(
    rb"(?P<value>%" + _SUFFIX + rb")(?:#(?P<number>\d{1,9}))?|(?P<block>\^" + _SUFFIX + rb")"
    + rb"|(?P<alias>[#!][\w$-]++)(?![.<])"
    + rb"|(?P<nested> ?::\s*+)?(?P<symbol>@(?:[A-Za-z_][\w$.]*+|" + STRING + rb"))"
    + rb"|sym_name\s*=\s*(?P<string>" + STRING + rb")|//[^\r\n]*|" + STRING
)  # fmt: skip
_EQUALS = re.compile(rb"\s*=")
_RESULTS = re.compile(rb"[ \t]*" + RESULT_NAMES)


def find_mentions(text: bytes) -> Iterator[Mention]:
    for found in _MENTION.finditer(text):
        if kind := "value" if found["value"] else found.lastgroup:
            name = found[kind].decode(errors="replace")
            if name.endswith('"'):
                name = "@" + StringToken(memoryview(found[kind].lstrip(b"@")[1:-1]), 0).text
            outer_end = found.start() if found["nested"] else None
            yield Mention(*found.span(kind), name, int(found["number"] or 0), outer_end)


class _Local(NamedTuple):
    """A definition in a region whose end is not known yet."""

    offset: int
    usable_from: int
    types: list[str]


class _ForgivingNames(ValueNames):
    def __init__(self, reader: "IndexingReader") -> None:
        super().__init__(reader)
        self.reader = reader
        self._spell = cache(lambda type: abridged(str(type)))

    def use(self, ref: Token, type: Type) -> Value:
        """The results of an op that was dropped have whatever type is asked for."""
        group = ref.value.partition(b"#")[0].decode()
        known = (self.reader.locals[scope].get(group) for scope in self.reader.scopes)
        if self.first_mention(ref) is None and any(each and not each.types for each in known):
            return Value(type)
        return super().use(ref, type)

    def define(self, scope: RegionScope, name: bytes, value: Value, offset: int) -> None:
        super().define(scope, name, value, offset)
        local = _Local(offset, self.reader.position, [])
        local = self.reader.locals[scope].setdefault(name.partition(b"#")[0].decode(), local)
        local.types.append(self._spell(value.type))

    def forget(self, scope: RegionScope) -> None:
        """A name that one function lacks must not be settled by the next."""
        super().forget(scope)
        owner, start = self.reader.open_ops[len(self.reader.scopes) - 1]
        if owner.is_isolated:
            self._give_up_on_uses(start)
        self.reader.end_region(scope, start)

    def clear(self, scope: RegionScope) -> None:
        self._give_up_on_uses(0)
        super().forget(scope)
        scope.value_names = []

    def _give_up_on_uses(self, start: int) -> None:
        for value, ref in list(self._undefined.items()):
            if ref.offset >= start:
                del self._undefined[value], self._values[ref.value.removesuffix(b"#0")]
                error = self.reader.error_at(ref.offset, "use of undeclared SSA value name")
                self.reader.complain(error, ref.offset)


class IndexingReader(RecoveringReader):
    """For one chunk. `read` is the way to use it."""

    def __init__(
        self, source: Source, chunk: range, allow_unregistered: bool, index: Index
    ) -> None:
        grammar = Grammar.for_text(source.text, chunk.start, chunk.stop)
        super().__init__(source, allow_unregistered, grammar)
        self.value_names = self._names = _ForgivingNames(self)
        self.index = index
        self.block = Block()
        self.locals: dict[RegionScope, dict[str, _Local]] = defaultdict(dict)
        self.offsets: dict[Operation, int] = {}
        self.dropped_symbols: set[str] = set()
        self._definitions: list[Definition] = []
        self._statements: dict[int, Statement] = {}
        self._region_ends: dict[int, int] = {}  # of each op's latest region, by the op's offset
        for mention in self._mentions(chunk.start, chunk.stop):
            if mention.name[0] in "#!" and _EQUALS.match(source.text, mention.end):
                self._note(mention, mention.end)

    @classmethod
    def read(
        cls, source: Source, chunk: range, allow_unregistered: bool, index: Index
    ) -> "IndexingReader":
        while True:
            reader = cls(source, chunk, allow_unregistered, index)
            with suppress(GrammarGrew):
                reader.block = reader.parse("file", Span(reader, chunk.start, chunk.stop))
                break
        reader._define_all(reader.scopes[0], range(chunk.start, chunk.stop + 1))
        for definition in reader._definitions:
            index.definitions[definition.name].append(definition)
        index.statements |= reader._statements
        return reader

    def open_op(self, word: bytes, offset: int) -> Token:
        """A stray brace spills a function's ops, whose names would clash with the next one's."""
        token = super().open_op(word, offset)
        *outer, (new, _) = self.open_ops
        if self.mistakes and new.is_isolated and (not outer or outer[-1][0].is_symbol_table):
            self._names.clear(self.scopes[-1])
        return token

    def alias(self, token: Token) -> Any:
        known = self.locals[self.scopes[0]].get(token.value)
        if token.value not in self.aliases and known and known.offset < token.offset:
            raise DiagnosticError  # its definition has had the complaint
        return super().alias(token)

    def insert(self, op: Operation) -> None:
        super().insert(op)
        self.offsets[op] = start = self.open_ops[-1][1]
        name = symbol_name(op)
        mentions = () if name is None else self._mentions(start, self.position)
        symbol = next((each for each in mentions if each.name == f"@{name}"), None)
        self._add_statement(type(op), start, symbol)

    def dropped(self, offset: int, definition: type[Operation] | None) -> None:
        line = self.line_start(offset)
        results = _RESULTS.match(self.source.text, line)
        for each in self._mentions(line, results.end() if results else line):
            self._note(each, self.position)
        symbols = (each for each in self._mentions(offset, self.position) if each.name[0] == "@")
        if symbol := next(symbols, None):
            self.dropped_symbols.add(symbol.name[1:])
        if definition:
            is_symbol = "sym_name" in definition.schema.property_names
            self._add_statement(definition, offset, symbol if is_symbol else None)

    def end_region(self, scope: RegionScope, owner: int) -> None:
        """A first region's scope starts with its op, whose head may name its arguments."""
        self._define_all(scope, range(self._region_ends.get(owner, owner), self.position + 1))
        self.last_region_end = self._region_ends[owner] = self.position

    def _define_all(self, scope: RegionScope, extent: range) -> None:
        for name, (offset, usable_from, types) in self.locals.pop(scope, {}).items():
            self._definitions.append(Definition(name, offset, extent, usable_from, tuple(types)))
        self._definitions += (Definition(*label, extent) for label in scope.labels.items())

    def _add_statement(self, op: type[Operation], start: int, symbol: Mention | None) -> None:
        self._statements[start] = Statement(
            start, self.position, op.name, symbol, op.is_isolated, op.is_symbol_table
        )
        if symbol:
            self._note(symbol, 0)

    def _note(self, name: Mention, usable_from: int) -> None:
        self.locals[self.scopes[-1]].setdefault(name.name, _Local(name.start, usable_from, []))

    def _mentions(self, start: int, end: int) -> Iterator[Mention]:
        mentions = self.index.mentions
        for number in range(bisect_left(mentions, start, key=attrgetter("start")), len(mentions)):
            if mentions[number].start >= end:
                return
            yield mentions[number]
