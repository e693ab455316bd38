"""Everything that relies on the inside of Lark 1.3. It is why that dependency has an upper bound.

Lark's own `Rule` hashes and compares in Python, and its callbacks sort out punctuation and
placeholders anew at every reduction. Settling both once, in the cached table, is a third faster.
"""

import io
import pickle
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, Self

import lark
from lark.grammar import Rule
from lark.parsers.lalr_analysis import Reduce, Shift

from pyopt.syntax.tokens import Token

Build = Callable[..., Any]
Callback = Callable[[list[Any]], Any]

_ABSENT = -1  # callbacks append a None to the children, for an `[x]` that is not there


class Symbol:
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Production:
    """Stands in for a `Rule`: Lark's parser asks only for `expansion` and `origin.name`."""

    __slots__ = ("children", "expansion", "is_transparent", "name", "origin", "spliced")

    def __init__(self, rule: Rule) -> None:
        self.origin = Symbol(f"{rule.origin.name}")
        self.expansion = tuple(f"{symbol.name}" for symbol in rule.expansion)
        self.name = f"{rule.alias or rule.options.template_source or rule.origin.name}"
        self.children = tuple(_kept_children(rule))
        # The helper rules behind `x*` and `x+` give lists, whose items are the real children.
        self.spliced = frozenset(
            position
            for position, symbol in enumerate(rule.expansion)
            if not symbol.is_term and symbol.name.startswith("_")
        )
        self.is_transparent = rule.options.expand1 and not rule.alias and len(self.children) == 1

    def callback(self, find: Callable[[str], Build], context: Callable[[], object]) -> Callback:
        """Calls `find(name)(context(), *children)` with the children that the grammar keeps."""
        children = self.children
        if self.name.startswith("_"):
            return self._gather
        if self.is_transparent and not self.spliced:
            return (lambda parts: None) if _ABSENT in children else itemgetter(*children)
        build = find(self.name)
        if self.spliced:
            return lambda parts: build(context(), *self._gather(parts))
        if children == tuple(range(len(self.expansion))):
            return lambda parts: build(context(), *parts)
        pick = itemgetter(*children) if len(children) > 1 else _picker(children)

        def reduce(parts: list[Any]) -> Any:
            parts.append(None)
            return build(context(), *pick(parts))

        return reduce

    def _gather(self, parts: list[Any]) -> list[Any]:
        parts.append(None)
        gathered: list[Any] = []
        for position in self.children:
            if position not in self.spliced:
                gathered.append(parts[position])
            elif gathered:
                gathered += parts[position]
            else:
                gathered = parts[position]  # not copied, so that a long repetition stays linear
        return gathered


def _kept_children(rule: Rule) -> Iterator[int]:
    symbols = iter(enumerate(rule.expansion))
    for is_absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            yield _ABSENT
            continue
        position, symbol = next(symbols)
        if rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False):
            yield position


def _picker(few: Sequence[int]) -> Callback:
    """As `itemgetter`, which gives no sequence for fewer than two positions."""
    return itemgetter(slice(few[0], few[0] + 1 or None) if few else slice(0))


class ParserState:
    """A parse in progress, as the lexer and the syntax errors see it."""

    __slots__ = ("_values", "literals", "stack", "table")

    def __init__(self, state: Any) -> None:
        self.table: Mapping[int, Mapping[str, Any]] = state.parse_conf.states  # by state, terminal
        self.stack: list[int] = state.state_stack
        self.literals: dict[bytes, Token] = state.lexer.lexer.literals  # keywords and punctuation
        self._values = state.value_stack

    @classmethod
    def at(cls, error: lark.UnexpectedToken) -> Self:
        return cls(error.state)

    @property
    def last_terminal(self) -> str:
        """That of the latest token, unless it has been reduced."""
        return getattr(self._values[-1], "type", "") if self._values else ""

    def accepts(self, terminal: str) -> bool:
        """Whether the parser would shift it. A row also lists terminals that only reduce."""
        return self._state_after(terminal) is not None

    def rule_continued(self, terminal: str) -> str:
        """The rule that the terminal would be part of: the nearest reduction that covers it."""
        pending, seen = deque([(self._state_after(terminal), 1)]), set()
        while pending:
            state, symbols = pending.popleft()
            for action, target in self.table[state].values():
                if action is not Shift and len(target.expansion) >= symbols:
                    return str(target.name)
                if action is Shift and target not in seen:
                    seen.add(target)
                    pending.append((target, symbols + 1))
        return ""

    def _state_after(self, terminal: str) -> Any:
        """The state that the terminal leads to, after any reductions; None if it does not fit."""
        table, stack = self.table, self.stack
        depth, state = len(stack) - 1, stack[-1]
        while step := table[state].get(terminal):
            action, target = step
            if action is Shift:
                return target
            depth -= len(target.expansion)
            state = table[stack[depth] if target.expansion else state][target.origin.name][1]
            depth += 1
        return None


Scan = Callable[[Any, ParserState], Iterator[Token]]
"""Gives the tokens of what `Parser.parse` was handed."""


class _Lexer(lark.lexer.Lexer):
    __future_interface__ = 2  # the one that is shown the parser's state

    scan: Scan

    def __init__(self, configuration: Any) -> None:
        self.literals = {
            terminal.pattern.value.encode(): Token(terminal.name, terminal.pattern.value)
            for terminal in configuration.terminals
        }

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Any]:
        return self.scan(lexer_state.text, ParserState(parser_state))


class ResumableParse:
    """A parse that can go on after an error. The lexer then starts afresh on its text."""

    def __init__(self, interactive: Any) -> None:
        self.resume: Callable[[], Any] = interactive.resume_parse
        self._state = interactive.parser_state

    def feed(self, token: Token) -> None:
        self._state.feed_token(token)

    def back_up_to(self, rule: str) -> int:
        """Drop what was read since the rule could last start. Gives the depth of that place."""
        states, table = self._state.state_stack, self._state.parse_conf.states
        while rule not in table[states[-1]]:
            states.pop()
            self._state.value_stack.pop()
        return sum(fits for fits, _ in groupby(rule in table[state] for state in states))


class Parser:
    """Runs a table from `build_table`. It builds no tree: each reduction calls a function."""

    def __init__(self, table: bytes, scan: Scan, bind: Callable[[Production], Callback]) -> None:
        frontend = _Unpickler(io.BytesIO(table)).load()
        frontend.lexer = _Lexer(frontend.lexer_conf)
        frontend.lexer.scan = scan
        callbacks = frontend.parser_conf.callbacks

        def bind_and_call(production: Production, parts: list[Any]) -> Any:
            callbacks[production] = bind(production)
            return callbacks[production](parts)

        callbacks.update(
            {each: partial(bind_and_call, each) for each in frontend.parser_conf.rules}
        )
        self.parse: Callable[[Any, str], Any] = frontend.parse  # from a text and a start rule
        self._begin = frontend.parse_interactive

    def begin(self, text: Any, rule: str) -> ResumableParse:
        return ResumableParse(self._begin(text, rule))


TABLE_FORMAT = f"{lark.__version__} {__name__} {Production.__slots__}"
"""What a table's bytes depend on, apart from the grammar."""


def build_table(grammar: str, starts: list[str]) -> bytes:
    """The LALR table, pickled. Raises `lark.GrammarError` at any conflict."""
    frontend: Any = lark.Lark(
        grammar, parser="lalr", lexer=_Lexer, start=starts, strict=True
    ).parser
    frontend.parser_conf.callbacks.clear()
    del frontend.lexer
    _replace_rules(frontend)
    buffer = io.BytesIO()
    _Pickler(buffer, pickle.HIGHEST_PROTOCOL).dump(frontend)
    return buffer.getvalue()


def _replace_rules(parser: Any) -> None:
    """Put productions in place of rules. Most entries repeat, and a pickle holds an object once."""
    productions = {rule: Production(rule) for rule in parser.parser_conf.rules}
    parser.parser_conf.rules = list(productions.values())
    actions: dict[tuple[object, object], Any] = {}
    states = parser.parser.parser.parse_table.states
    for state, row in states.items():
        states[state] = {
            sys.intern(f"{symbol}"): actions.setdefault(
                (action, target), (action, productions.get(target, target))
            )
            for symbol, (action, target) in row.items()
        }


_SINGLETONS = (Shift, Reduce, re)  # what the table refers to, and must not get a copy of


class _Pickler(pickle.Pickler):
    def persistent_id(self, item: object) -> int | None:
        return next((i for i, singleton in enumerate(_SINGLETONS) if item is singleton), None)


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, number: int) -> object:
        return _SINGLETONS[number]
