"""An input file's bytes, and the way from an offset to a line and column."""

import codecs
import re
from bisect import bisect_right
from functools import cached_property


class Source:
    """Text stays bytes: columns count bytes, comments may hold any, and weights are not copied."""

    def __init__(self, text: bytes, name: str = "<string>") -> None:
        self.text = text.removeprefix(codecs.BOM_UTF8)
        self.name = name

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(b"\n", self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        """The inverse of `position`. A place outside the text counts as the nearest one inside."""
        start = self._line_starts[min(max(line, 1), len(self._line_starts)) - 1]
        return min(start + max(column - 1, 0), len(self.text))

    def line(self, number: int) -> memoryview | None:
        """A line with its ending, or None if there is no such line. It may be megabytes long."""
        if not 1 <= number <= len(self._line_starts):
            return None
        starts = self._line_starts
        end = starts[number] if number < len(starts) else len(self.text)
        return memoryview(self.text)[starts[number - 1] : end]
