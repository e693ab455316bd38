"""`--split-input-file`: one file that holds several independent inputs."""

import os
from collections.abc import Callable

from pyopt.ir import Diagnostic
from pyopt.ir.locations import SourcePosition
from pyopt.ir.source import Source

DEFAULT_MARKER = "// -----"
_SLACK = 2  # a marker that lacks this many characters at its end, at most, was probably meant


def split(source: Source, marker: str, warn: Callable[[Diagnostic], None]) -> list[tuple[int, int]]:
    """Where each chunk starts and ends. A marker splits wherever it stands, even within a line."""
    text, whole = source.text, os.fsencode(marker)
    stem = whole[:-_SLACK] or whole
    chunks, start, position = [], 0, 0
    while whole and (found := text.find(stem, position)) >= 0:
        if text[found : found + len(whole)] == whole:
            chunks.append((start, found))
            start = position = found + len(whole)
        else:
            position = found + 1
            if stem != whole:
                location = SourcePosition(source, found + len(stem))
                warn(Diagnostic("warning", location, "near miss with file split marker"))
    return [*chunks, (start, len(text))]
