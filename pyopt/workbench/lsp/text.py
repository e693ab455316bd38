"""One version of a document, with the way between the protocol's positions and pyopt's offsets.

pygls's own documents are not used: they also break lines at form feeds and U+2028, and copy all
the weights of a model at each keystroke.
"""

import codecs
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from lsprotocol.types import Position, Range

from pyopt.ir.source import Source

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Text:
    """Each line has its ending, so the last has none. `encoding` is what columns are counted in."""

    def __init__(self, lines: list[bytes], encoding: str) -> None:
        self.lines, self.encoding = lines, encoding
        self._codec, self._unit = _UNITS[encoding]

    def edited(self, where: Range | None, new: str) -> "Text":
        """Without a range, all is replaced."""
        first, start = self._place(where.start) if where else (0, 0)
        last, end = self._place(where.end) if where else (len(self.lines) - 1, len(self.lines[-1]))
        middle = self.lines[first][:start] + new.encode(errors="replace") + self.lines[last][end:]
        lines = [*self.lines[:first], *middle.splitlines(keepends=True), *self.lines[last + 1 :]]
        is_open = lines and not lines[-1].endswith((b"\n", b"\r"))
        return Text(lines if is_open else [*lines, b""], self.encoding)

    def source(self, name: str) -> Source:
        """A byte order mark becomes blanks, so that the offsets stay."""
        first = self.lines[0]
        first = b"   " + first[3:] if first.startswith(codecs.BOM_UTF8) else first
        return Source(b"".join([first, *self.lines[1:]]), name)

    def offset(self, position: Position) -> int:
        line, column = self._place(position)
        return self._starts[line] + column

    def range(self, start: int, end: int) -> Range:
        return Range(self._position(start), self._position(end))

    def around(self, offset: int, reach: int = 200) -> tuple[bytes, bytes]:
        """Some of the line before the offset, and some after it."""
        number, column = self._line_and_column(offset)
        line = self.lines[number]
        return line[max(column - reach, 0) : column], line[column : column + reach]

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.lines[:-1]))]

    def _line_and_column(self, offset: int) -> tuple[int, int]:
        number = bisect_right(self._starts, offset) - 1
        return number, offset - self._starts[number]

    def _position(self, offset: int) -> Position:
        number, column = self._line_and_column(offset)
        before = self.lines[number][:column].decode(errors="ignore")
        return Position(number, len(before.encode(self._codec)) // self._unit)

    def _place(self, position: Position) -> tuple[int, int]:
        """The line, and the bytes before the position in it. What lies beyond an end is the end."""
        if position.line >= len(self.lines):
            return len(self.lines) - 1, len(self.lines[-1])
        line = self.lines[position.line][: 4 * position.character].rstrip(b"\r\n")
        units = line.decode(errors="ignore").encode(self._codec)[: position.character * self._unit]
        return position.line, len(units.decode(self._codec, errors="ignore").encode())
