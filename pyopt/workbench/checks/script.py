"""Runs a copy of a lit test in a scratch folder. lit reads its RUN lines, and bash runs them."""

import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from lit import Test, TestRunner  # type: ignore[import-untyped]

from pyopt.ir import DiagnosticError
from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import FileLocation
from pyopt.workbench.shell import run_shell, search_path

_CHECKER = re.compile(r"\b(?:FileCheck(?:-\d+)?|filecheck)\b")
# lit would take `%toy-opt` for `%t` and "oy-opt".
_UNKNOWN_TOOL = re.compile(r"(?:^|[|&;])\s*(?:not\s+)?(%(?!python\b|t\d)[a-zA-Z][\w-]+)")
_NOT = '[ "$1" != --crash ] || shift; ! PYOPT_MUST_FAIL=1 "$@"'


class Run(NamedTuple):
    """One call of FileCheck on the test's own checks."""

    place: FileLocation
    prefixes: Sequence[str]
    output: str

    def error(self, message: str) -> DiagnosticError:
        return error_at(self.place, message)


class Script:
    """`text` is what the test at `file` holds, or is about to. `scratch` is an empty folder."""

    def __init__(self, file: Path, text: bytes, scratch: Path) -> None:
        self.file, self.scratch = file, scratch
        if shlex.quote(str(scratch)) != str(scratch):
            raise self._error(1, f"lit cannot quote '{scratch}': set TMPDIR to a plainer path")
        for name in ("bin", "source", "work/Output"):
            (scratch / name).mkdir(parents=True)
        # lit quotes no path, so each has a plain name here.
        self.copy = scratch / "source" / re.sub(r"[^\w.+-]", "_", file.name)
        self.copy.write_bytes(text)
        (scratch / "folder").symlink_to(file.parent.absolute())
        for neighbour in file.parent.absolute().iterdir():
            if neighbour.name != self.copy.name:
                self.copy.with_name(neighbour.name).symlink_to(neighbour)
        self.commands = self._read()

    def record(self, timeout: float) -> list[Run]:
        """Run it, with something in FileCheck's place that only takes notes."""
        (log := self.scratch / "calls").touch()
        recorder = Path(__file__).with_name("recorder.py")
        command = [sys.executable, "-I", "-S", str(recorder), str(self.copy), str(log)]
        self._run(lambda _: command, timeout, "this RUN line")
        return [
            Run(FileLocation(str(self.file), line, 1), prefixes, output.replace("\r\n", "\n"))
            for line, prefixes, output in map(json.loads, log.read_text().splitlines())
        ]

    def verify(self, timeout: float, lines: Sequence[int]) -> None:
        """Run it with a real FileCheck. `lines` are where the user's file has its commands."""

        def checker(name: str) -> list[str]:
            found = shutil.which(name, path=search_path())
            return [os.path.abspath(found)] if found else [sys.executable, "-m", "filecheck"]

        self.commands = dict(zip(lines, self.commands.values(), strict=True))
        self._run(checker, timeout, "with the new checks, this RUN line")

    def _read(self) -> dict[int, str]:
        """Each command by the number of its line, with lit's substitutions made."""
        folder = str(self.scratch / "folder")
        config = SimpleNamespace(
            substitutions=[("%python", shlex.quote(sys.executable)), ("%[Sp]", folder)],
            available_features={"pyopt"},
            limit_to_features=(),
        )
        suite = Test.TestSuite("", str(self.copy.parent), str(self.scratch / "work"), config)
        test = Test.Test(suite, [self.copy.name], config)
        test.getMissingRequiredFeatures = list  # a REQUIRES line does not stop an update
        try:
            script = TestRunner.parseIntegratedTestScript(test)
            if isinstance(script, Test.Result):
                raise ValueError(script.output)
            if test.isExpectedToFail():
                raise ValueError("XFAIL says that it fails, and new checks would make it pass")
            known = TestRunner.getDefaultSubstitutions(test, *TestRunner.getTempPaths(test))
            commands = TestRunner.applySubstitutions(script, known, config.available_features)
        except ValueError as error:
            raise self._error(1, f"this test cannot be updated: {error}") from None
        for directive in script:
            if unknown := _UNKNOWN_TOOL.search(_words(directive)):
                message = f"{unknown[1]} is none of lit's own substitutions, and has no DEFINE"
                raise self._error(directive.start_line_number, message)
        lines = [each.start_line_number for each in script if each.keyword == "RUN:"]
        return {line: _without_label(text) for line, text in zip(lines, commands, strict=True)}

    def _run(self, checker: Callable[[str], list[str]], timeout: float, subject: str) -> None:
        """All in one shell, so that `cd` and `export` reach the later lines."""
        names = _CHECKER.findall(" ".join(self.commands.values()))
        tools = {name: f'exec {shlex.join(checker(name))} "$@"' for name in names} | {"not": _NOT}
        for name, body in tools.items():
            (tool := self.scratch / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
            tool.chmod(0o755)
        reached, bin = self.scratch / "line", self.scratch / "bin"
        lines = [f"cd {self.scratch}/work || exit", f"set -P; unset -f not; PATH={bin}:$PATH"]
        for line, command in self.commands.items():
            lines.append(f"export PYOPT_RUN_LINE={line}; echo {line} > {reached}")
            lines.append(f"eval {shlex.quote(command)} || exit")
        (self.scratch / "script").write_text("\n".join(lines))
        reached.write_text("1")
        status, output, errors = run_shell(f". {self.scratch}/script", timeout)
        if status != 0:
            outcome = "runs out of time" if status is None else f"fails with status {status}"
            message = f"{subject} {outcome}, so the file stays as it is"
            error = self._error(int(reached.read_text()), message)
            said = (errors or output).decode(errors="replace").strip()
            said = said.replace(str(self.copy), str(self.file))
            place = error.diagnostics[0].location
            raise error.with_note(place, f"it says:\n{said}") if said else error

    def _error(self, line: int, message: str) -> DiagnosticError:
        return error_at(FileLocation(str(self.file), line, 1), message)


def _words(directive: Any) -> str:
    """What a RUN, DEFINE or REDEFINE line says."""
    return _without_label(directive.command if directive.keyword == "RUN:" else directive.value)


def _without_label(command: str) -> str:
    """lit starts each with `%dbg(RUN: at line 1)`."""
    labelled = re.fullmatch(TestRunner.kPdbgRegex, command)
    return labelled[2] if labelled else command
