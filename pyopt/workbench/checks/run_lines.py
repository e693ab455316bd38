"""The commands of a lit test, with lit's substitutions made."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pyopt.ir import DiagnosticError
from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import FileLocation

_DIRECTIVE = re.compile(r"\s*//\s*(RUN|DEFINE|REDEFINE):(.*)")
_CHECKER = re.compile(r"(?:^|\|)\s*(?:FileCheck(?:-\d+)?|filecheck)(\s[^|]*)$")
_PREFIXES = re.compile(r"--?check-prefix(?:es)?[= ]+['\"]?([\w,-]+)")
_INPUT_FILE = re.compile(r"(?:--?input-file[= ]|<)\s*(\S+)")
_PIECE = re.compile(r"""%(?:%|python|basename_t|[sSpt])|\\.|['"]""")


class Run(NamedTuple):
    place: FileLocation
    command: str  # up to FileCheck, if that is how it ends
    prefixes: Sequence[str]  # none if nothing checks its output

    def error(self, message: str) -> DiagnosticError:
        return error_at(self.place, message)


def runs_in(text: str, file: Path, scratch: Path) -> Iterator[Run]:
    """`scratch` is a folder for what the commands write to `%t`."""
    whole, folder = os.path.abspath(file), os.path.abspath(file.parent)
    paths = {"%s": whole, "%S": folder, "%p": folder, "%python": sys.executable}
    paths |= {"%t": str(scratch / f"{file.name}.tmp"), "%basename_t": file.name}
    macros: dict[str, str] = {}
    for line, directive, words in _directives(text):
        if directive != "RUN":
            name, _, meaning = words.partition("=")
            macros[name.strip()] = meaning.strip()
            continue
        for name in reversed(macros):
            words = words.replace(name, macros[name])
        place = FileLocation(str(file), line, 1)
        if not (checker := _CHECKER.search(words)):
            yield Run(place, _with_paths(words, paths), ())
            continue
        source = _INPUT_FILE.search(checker[1])
        command = words[: checker.start()] or f"cat {source[1] if source else ''}"
        prefixes = ",".join(_PREFIXES.findall(checker[1])) or "CHECK"
        is_checked_here = "%s" in checker[1]
        yield Run(
            place, _with_paths(command, paths), prefixes.split(",") if is_checked_here else ()
        )


def _directives(text: str) -> Iterator[tuple[int, str, str]]:
    """Each with its first line's number. A backslash joins the next line to it."""
    start, words = 0, ""
    for number, line in enumerate(text.split("\n"), 1):
        if found := _DIRECTIVE.match(line):
            start, words = start if words else number, words + found[2].strip()
            if words.endswith("\\"):
                words = words[:-1] + " "
            else:
                yield start, found[1], words
                words = ""


def _with_paths(command: str, paths: Mapping[str, str]) -> str:
    """A path stays text wherever it stands: any quotes around it close, and open again."""
    quote = ""

    def replaced(piece: re.Match[str]) -> str:
        nonlocal quote
        if piece[0] in "'\"" and quote in ("", piece[0]):
            quote = "" if quote else piece[0]
        if piece[0] in paths:
            return quote + shlex.quote(paths[piece[0]]) + quote
        return "%" if piece[0] == "%%" else piece[0]

    return _PIECE.sub(replaced, command)
