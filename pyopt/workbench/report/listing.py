"""IR as lines, each of which knows the op that it belongs to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pyopt.ir import Operation
from pyopt.syntax.printer import Printer, PrintOptions

_LONGEST_LINE = 2000
_LARGEST_CONSTANT = 16
# Lone surrogates of this range come from no input.
_OPEN, _CLOSE = "\ud800", "\ud801"
_OPENING = re.compile(f"{_OPEN}(\\d+) ")


class Line(NamedTuple):
    op: Operation  # the innermost
    text: str


class _MarkingPrinter(Printer):
    def __init__(self, root: Operation, options: PrintOptions) -> None:
        super().__init__(root, options, None)
        self.ops: list[Operation] = []

    def statement(self, op: Operation) -> str:
        self.ops.append(op)
        return f"{_OPEN}{len(self.ops) - 1} {self.operation(op)}{_CLOSE}"


def without_weights(options: PrintOptions) -> PrintOptions:
    """For IR that is shown after every pass. A limit that the user has set stays."""
    if options.elide_above is None:
        return options._replace(elide_above=_LARGEST_CONSTANT)
    return options


def lines_of(root: Operation, options: PrintOptions) -> Iterator[Line]:
    printer, outer = _MarkingPrinter(root, options), root.parent
    while outer:
        printer.indent, outer = printer.indent + "  ", outer.parent
    open_ops: list[Operation] = []
    for marked in (printer.indent + printer.statement(root)).split("\n"):
        open_ops += [printer.ops[int(number)] for number in _OPENING.findall(marked)]
        text = _OPENING.sub("", marked).replace(_CLOSE, "")
        yield Line(open_ops[-1], text[:_LONGEST_LINE] + "..." * (len(text) > _LONGEST_LINE))
        del open_ops[len(open_ops) - marked.count(_CLOSE) :]


def spliced(lines: Sequence[Line], parts: Mapping[Operation, Sequence[Line]]) -> Iterator[Line]:
    """With new lines for some of the ops, such as the functions that a nested pass has changed."""
    ends = {line.op: number for number, line in enumerate(lines) if line.op in parts}
    number = 0
    while number < len(lines):
        line = lines[number]
        yield from parts.get(line.op, [line])
        number = ends.get(line.op, number) + 1
