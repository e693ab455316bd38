"""Diagnostics as plain data, placed in the text that is being edited."""

import re
from typing import NamedTuple

from pyopt.ir import Diagnostic
from pyopt.ir.diagnostics import Severity, abridged
from pyopt.ir.locations import Location, file_location
from pyopt.ir.source import Source
from pyopt.workbench.expectations import Expectations

WORD = re.compile(rb'"[\w$.]*"|[%^@#!]?[\w$.-]*')


class Problem(NamedTuple):
    severity: Severity
    start: int
    end: int
    message: str
    notes: tuple["Problem", ...] = ()


class Problems:
    """Gathers what the text's `expected-error {{...}}` lines, and their kin, do not ask for."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.found: list[Problem] = []
        self.expectations = Expectations(
            source.name, {source.name: source}.get, self._warn, only_expected=True
        )

    def add(self, diagnostic: Diagnostic, elsewhere: int) -> None:
        """`elsewhere` is where to show it if it has no place in this text."""
        if not self.expectations.check(diagnostic):
            self.found.append(self._placed(diagnostic, elsewhere))

    def _warn(self, location: Location, message: str, width: int) -> None:
        self.found.append(self._placed(Diagnostic("warning", location, message), 0))

    def _placed(self, diagnostic: Diagnostic, start: int) -> Problem:
        place = file_location(diagnostic.location)
        if place and place.file == self.source.name and place.line:
            start = self.source.offset(place.line, place.column)
        word = WORD.match(self.source.text, start)
        assert word
        notes = tuple(self._placed(note, start) for note in diagnostic.notes)
        return Problem(diagnostic.severity, start, word.end(), abridged(diagnostic.message), notes)
