"""Shows diagnostics on standard error, each with its source line and a caret."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pyopt.cli import terminal
from pyopt.ir import Diagnostic, DiagnosticError
from pyopt.ir.diagnostics import LONGEST_LINE, Severity, abridged, place_of, printable
from pyopt.ir.locations import (
    UNKNOWN_LOCATION,
    CallSiteLocation,
    FusedLocation,
    Location,
    NameLocation,
    SourcePosition,
    file_location,
)
from pyopt.ir.source import Source

_COLOURS = {"error": "red", "warning": "magenta", "remark": "blue", "note": "bright_black"}
_EXCERPT = 160
_DEEPEST_CALL_STACK = 10


class Reporter:
    """Call `show` as soon as a diagnostic is reported: the op that it prints may change later."""

    def __init__(self, *sources: Source, show_ops: bool = True) -> None:
        self.show_ops = show_ops
        self._sources: dict[str, Source | None] = {source.name: source for source in sources}

    def show_all(self, error: DiagnosticError) -> None:
        for diagnostic in error.diagnostics:
            self.show(diagnostic)

    def show(self, diagnostic: Diagnostic) -> None:
        location = diagnostic.location
        self.show_one(diagnostic.severity, location, diagnostic.message)
        for caller in islice(_callers(location), _DEEPEST_CALL_STACK):
            self.show_one("note", caller, "called from")
            location = caller
        notes = list(diagnostic.notes)
        if diagnostic.op and self.show_ops:
            text = diagnostic.op.in_message(generic=diagnostic.severity == "error")
            message = f"see current operation: {text}"
            notes.insert(0, Diagnostic("note", diagnostic.location, message))
        for note in notes:
            has_moved = note.location.resolve() is not location.resolve()
            self.show_one("note", note.location, note.message, width=1 if has_moved else 0)
            location = note.location

    def show_one(
        self, severity: Severity, location: Location, message: str, width: int = 1
    ) -> None:
        """A headline, and the source line with `width` columns marked, unless that is 0."""
        if type(location) is SourcePosition:
            self._sources[location.source.name] = location.source
        location = location.resolve()
        place = file_location(location)
        if place is None and location is not UNKNOWN_LOCATION:
            message = f"{location}: {message}"
        message = abridged(message)
        headline = (
            terminal.paint(f"{place_of(location)}:", "bold"),
            terminal.paint(f"{severity}:", f"bold {_COLOURS[severity]}"),
            message if severity == "note" else terminal.paint(message, "bold"),
        )
        lines = [" ".join(headline)]
        source = self.source_named(place.file) if place and width else None
        if place and source and (line := source.line(place.line)) is not None:
            lines += _quote(line, max(place.column - 1, 0), width)
        terminal.say("\n".join(lines))

    def source_named(self, name: str) -> Source | None:
        """A `loc(...)` may name any file, such as the Python that the IR was traced from."""
        if name not in self._sources:
            try:
                path = Path(name)
                self._sources[name] = Source(path.read_bytes(), name) if path.is_file() else None
            except (OSError, ValueError):
                self._sources[name] = None
        return self._sources[name]


def _callers(location: Location) -> Iterator[Location]:
    match location.resolve():
        case CallSiteLocation(caller=caller):
            yield caller
            yield from _callers(caller)
        case NameLocation(child=child):
            yield from _callers(child)
        case FusedLocation(members=members):
            yield from next(filter(None, (list(_callers(each)) for each in members)), ())


def _quote(line: memoryview, column: int, width: int) -> list[str]:
    """The line, or the part of it around the column, and the caret under it."""
    start, end = 0, len(line)
    if len(line) > LONGEST_LINE:
        start = max(min(column, end) - _EXCERPT // 2, 0)
        end = start + _EXCERPT
    before, after = b"..." if start else b"", b"..." if end < len(line) else b""
    text = before + bytes(line[start:end]).rstrip(b"\r\n") + after
    if b"\0" in text:
        return []  # not text at all
    written = text.decode(errors="surrogateescape")
    shown = terminal.paint_ir(printable(written).expandtabs())
    if not text.isascii() or printable(written) != written:
        return [shown]  # the column counts bytes, and says little about where they are drawn
    indent = len(text[: column - start + len(before)].expandtabs())
    caret = "^".ljust(min(width, len(text)), "~")
    return [shown, " " * indent + terminal.paint(caret, "bold green")]
