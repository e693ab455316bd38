"""Errors are raised; warnings and remarks go to whoever is listening."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from pyopt.ir.locations import Location, file_location
from pyopt.ir.spelling import quoted

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation

Severity = Literal["error", "warning", "remark", "note"]

LONGEST_LINE = 1000  # past this, it is data and not something to read
_MOST_LINES = 100
_CONTROL = re.compile("[\\x00-\\x1f\\x7f-\\x9f\udc80-\udc9f]")


class Diagnostic(NamedTuple):
    severity: Severity
    location: Location
    message: str
    notes: tuple[Diagnostic, ...] = ()
    op: Operation | None = None  # what "see current operation" shows

    def with_note(self, location: Location, message: str) -> Diagnostic:
        return self._replace(notes=(*self.notes, Diagnostic("note", location, message)))

    def __str__(self) -> str:
        headline = f"{place_of(self.location)}: {self.severity}: {abridged(self.message)}"
        return "\n".join([headline, *map(str, self.notes)])


class DiagnosticError(Exception):
    """The input, or what was asked of it, is wrong. `diagnostics` says where and why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def with_note(self, location: Location, message: str) -> Self:
        self.diagnostics[-1] = self.diagnostics[-1].with_note(location, message)
        return self

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def error_at(location: Location, message: str) -> DiagnosticError:
    return DiagnosticError(Diagnostic("error", location, message))


def place_of(location: Location) -> str:
    if (found := file_location(location)) is None:
        return "<unknown>:0"
    return f"{abridged(printable(found.file, lines=False))}:{found.line}:{found.column}"


def name_and_place(op: Operation) -> str:
    """How a reason to decline mentions another op."""
    return f"{op.name} at {place_of(op.location)}"


def printable(text: str, *, lines: bool = True) -> str:
    """With control characters written as in a string literal, so that no terminal obeys them."""
    kept = "\t\n" if lines else "\t"
    return _CONTROL.sub(
        lambda found: found[0] if found[0] in kept else quoted(found[0])[1:-1], text
    )


def abridged(text: str) -> str:
    """As `printable`, but without the middle of a very long line, or of very many lines."""
    lines = printable(text).split("\n")
    if len(lines) > _MOST_LINES:
        head, tail = lines[: _MOST_LINES // 2], lines[-_MOST_LINES // 10 :]
        lines = [*head, f"... ({len(lines) - len(head) - len(tail)} more lines)", *tail]
    start, end = LONGEST_LINE // 3, LONGEST_LINE // 6
    return "\n".join(
        line if len(line) <= LONGEST_LINE else f"{line[:start]}...{line[-end:]}" for line in lines
    )


def quote_all(items: Iterable[object]) -> str:
    """Types as messages list them: `'i32', 'f32'`."""
    return ", ".join(f"'{item}'" for item in items)


_handler: ContextVar[Callable[[Diagnostic], None] | None] = ContextVar("handler", default=None)


def report(diagnostic: Diagnostic) -> None:
    """Pass on a diagnostic that does not stop the work."""
    if handler := _handler.get():
        handler(diagnostic)


@contextmanager
def reporting_to(handler: Callable[[Diagnostic], None]) -> Iterator[None]:
    token = _handler.set(handler)
    try:
        yield
    finally:
        _handler.reset(token)


@contextmanager
def collect_diagnostics() -> Iterator[list[Diagnostic]]:
    """Gives a list that gains the warnings and remarks of this thread, while the block runs."""
    found: list[Diagnostic] = []
    with reporting_to(found.append):
        yield found
