"""`--verify-diagnostics`: compares diagnostics with the input's `expected-error {{...}}` lines."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from pyopt.ir import Diagnostic
from pyopt.ir.locations import Location, SourcePosition, file_location
from pyopt.ir.source import Source

_DIRECTIVE = re.compile(
    rb"expected-(?P<severity>error|warning|remark|note)(?P<is_regex>-re)? *"
    rb"(?:@(?P<target>[-+]\d{1,9}|above|below|unknown))? *\{\{(?P<text>.*)\}\}[^\S\n]*$",
    re.MULTILINE,
)
_POSIX_CLASSES = {
    "[:alnum:]": "a-zA-Z0-9",
    "[:alpha:]": "a-zA-Z",
    "[:blank:]": r" \t",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:space:]": r"\s",
    "[:upper:]": "A-Z",
    "[:xdigit:]": "0-9a-fA-F",
}

_Place = tuple[str, int] | None
"""A file's name and a line, or None for the unknown location."""


class _Expectation:
    def __init__(self, source: Source, directive: re.Match[bytes]) -> None:
        self.location = SourcePosition(source, directive.start())
        self.severity = directive["severity"].decode()
        self.text = directive["text"].decode(errors="surrogateescape")
        self.pattern = re.compile(
            _as_regex(self.text) if directive["is_regex"] else re.escape(self.text), re.DOTALL
        )
        self.is_met = False


class Expectations:
    """Those of the named file. `complain` is given a place, a message and a width to mark.

    With `only_expected`, a diagnostic that no line asks for is no failure.
    """

    def __init__(
        self,
        file: str,
        source_named: Callable[[str], Source | None],
        complain: Callable[[Location, str, int], None],
        only_expected: bool,
    ) -> None:
        self._source_named = source_named
        self._complain = complain
        self.only_expected = only_expected
        self._all_is_well = True
        self._files: set[str] = set()
        self._all: list[_Expectation] = []
        self._by_place: dict[_Place, list[_Expectation]] = defaultdict(list)
        self._read(file)

    def check(self, diagnostic: Diagnostic) -> bool:
        """Says whether it is expected, whatever the case with its notes."""
        is_expected = self._check_one(diagnostic)
        for note in diagnostic.notes:
            self._check_one(note)
        return is_expected

    def finish(self) -> bool:
        """Report what never came, and say whether everything was as expected."""
        for each in self._all:
            if not each.is_met:
                message = f'expected {each.severity} "{each.text}" was not produced'
                self._fail(each.location, message, width=len(each.text) or 1)
        return self._all_is_well

    def _check_one(self, diagnostic: Diagnostic) -> bool:
        if found := file_location(diagnostic.location):
            self._read(found.file)
        nearby = self._by_place[(found.file, found.line) if found else None]
        matching = [each for each in nearby if each.pattern.search(diagnostic.message)]
        if met := [each for each in matching if each.severity == diagnostic.severity]:
            met[0].is_met = True
        elif self.only_expected:
            return False
        elif matching:
            got, wanted = diagnostic.severity, matching[-1].severity
            self._fail(
                matching[-1].location, f"'{got}' diagnostic emitted when expecting a '{wanted}'"
            )
        else:
            self._fail(
                diagnostic.location, f"unexpected {diagnostic.severity}: {diagnostic.message}"
            )
        return bool(met)

    def _read(self, name: str) -> None:
        """Another file, such as a transform library, counts once a diagnostic points into it."""
        if name in self._files or (source := self._source_named(name)) is None:
            return
        self._files.add(name)
        for directive, place in _directives(source):
            try:
                self._all.append(_Expectation(source, directive))
            except re.error as error:
                self._fail(SourcePosition(source, directive.start()), error.msg)
            else:
                self._by_place[place].append(self._all[-1])

    def _fail(self, location: Location, message: str, width: int = 1) -> None:
        self._all_is_well = False
        self._complain(location, message, width)


def _directives(source: Source) -> Iterator[tuple[re.Match[bytes], _Place]]:
    by_line = {source.position(each.start())[0]: each for each in _DIRECTIVE.finditer(source.text)}
    for line, directive in by_line.items():
        target = directive["target"] or b"0"
        if step := {b"above": -1, b"below": 1}.get(target):
            while line in by_line:
                line += step
        elif target != b"unknown":
            line += int(target)
        yield directive, None if target == b"unknown" else (source.name, line)


def _as_regex(text: str) -> str:
    """Only what stands in inner `{{...}}` is a regular expression, in POSIX's spelling."""
    parts = re.split(r"\{\{(.*?)\}\}", text)
    if "{{" in parts[-1]:
        raise re.error("found start of regex with no end '}}'")
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = map(_from_posix, parts[1::2])
    return "".join(parts)


def _from_posix(regex: str) -> str:
    regex = re.sub(r"\[:\w+:\]", lambda name: _POSIX_CLASSES.get(name[0], name[0]), regex)
    try:
        return f"(?:{re.compile(regex).pattern})"
    except re.error as error:
        raise re.error(f"invalid regex: {error.msg}") from None
