"""What one input has besides its IR. The names of values go on the values themselves."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyopt.ir import Block, Operation, Value
from pyopt.ir.attributes import TypeAttr
from pyopt.ir.locations import SourcePosition
from pyopt.ir.source import Source
from pyopt.ir.spelling import Spelled
from pyopt.ir.types import FunctionType
from pyopt.syntax.aliases import Aliases
from pyopt.syntax.grammar import Grammar
from pyopt.syntax.printer import Printer, PrintOptions
from pyopt.syntax.reader import Reader
from pyopt.syntax.scopes import RegionScope, ValueNames

_STRING_OR_COMMENT = re.compile(rb'"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(//[^\r\n]*)')
_PRINTED_COMMENT = re.compile(rb"// (?:pred: \^|\d+ preds: \^|no predecessors|-----)")


class Comment(NamedTuple):
    offset: int
    text: str
    line_start: int | None  # if it follows code on its line


class Kept:
    def __init__(self, *, names: bool, comments: bool) -> None:
        self.keeps_names, self.keeps_comments = names, comments
        self.blocks: dict[Block, str] = {}
        self.aliases: dict[Spelled, str] = {}
        self.offsets: dict[Operation, int] = {}
        self.comments: list[Comment] = []

    def reader(self, source: Source, allow_unregistered: bool, grammar: Grammar) -> Reader:
        return _KeepingReader(self, source, allow_unregistered, grammar)

    def printer(self, root: Operation, options: PrintOptions, aliases: Aliases | None) -> Printer:
        from pyopt.syntax.kept.printing import KeepingPrinter  # which is built on this module

        return KeepingPrinter(root, options, aliases)

    def finish(self, reader: Reader, start: int, end: int) -> None:
        if self.keeps_names:
            for name, value in reader.aliases.items():
                item = value.value if isinstance(value, TypeAttr) and name[0] == "!" else value
                if not isinstance(item, FunctionType):  # most forms need that spelt out
                    self.aliases.setdefault(item, name)
        if self.keeps_comments:
            self.comments = list(_comments(reader.source, start, end))

    def place_comments(self, ops: Iterable[Operation]) -> dict[Operation | None, list[Comment]]:
        """Each goes with the op that stems from its line, or else the next. None is the end."""
        firsts: dict[int, Operation] = {}
        for op in ops:
            inherited = op.location.offset if isinstance(op.location, SourcePosition) else None
            if (offset := self.offsets.get(op, inherited)) is not None:
                firsts.setdefault(offset, op)
        offsets = sorted(firsts)
        placed: dict[Operation | None, list[Comment]] = defaultdict(list)
        for comment in self.comments:
            start = comment.offset if comment.line_start is None else comment.line_start
            at = bisect_left(offsets, start)
            if at == bisect_right(offsets, comment.offset):
                comment = comment._replace(line_start=None)
            placed[firsts[offsets[at]] if at < len(offsets) else None].append(comment)
        return placed


def _comments(source: Source, start: int, end: int) -> Iterator[Comment]:
    text = source.text
    for found in _STRING_OR_COMMENT.finditer(text, start, end):
        if found[1] and not _PRINTED_COMMENT.match(found[1]):
            line = max(text.rfind(b"\n", start, found.start()) + 1, start)
            trails = text[line : found.start()].strip(b" \t\xef\xbb\xbf")
            words = found[1].decode(errors="surrogateescape").rstrip()
            yield Comment(found.start(), words, line if trails else None)


class _Naming(ValueNames):
    def define(self, scope: RegionScope, name: bytes, value: Value, offset: int) -> None:
        super().define(scope, name, value, offset)
        value.name = name[1:].decode()


class _KeepingReader(Reader):
    def __init__(
        self, kept: Kept, source: Source, allow_unregistered: bool, grammar: Grammar
    ) -> None:
        super().__init__(source, allow_unregistered, grammar)
        self._kept = kept
        self.repeats = None  # a copy would have no names or comments of its own
        if kept.keeps_names:
            self.value_names = _Naming(self)

    def insert(self, op: Operation) -> None:
        super().insert(op)
        self._kept.offsets[op] = self.open_ops[-1][1]
        scope = self.scopes[-1]
        if self._kept.keeps_names and scope.block and scope.block.first is op:
            self._kept.blocks.update(
                {block: name for name, block in scope.blocks.items() if block is scope.block}
            )
