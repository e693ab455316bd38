"""CHECK lines that write themselves: from a test's RUN lines, and what they print."""

import codecs
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from pyopt.ir.diagnostics import error_at
from pyopt.ir.locations import FileLocation
from pyopt.workbench.checks.placement import with_checks
from pyopt.workbench.checks.script import Script


def with_fresh_checks(file: Path, old: bytes, timeout: float) -> bytes:
    """The test with new checks, which it has been seen to pass. Nothing else in it changes."""
    top = FileLocation(str(file), 1, 1)
    if re.search(rb"\r(?!\n)", old):
        raise error_at(top, "a line ends in CR alone, which lit does not take for a line's end")
    with TemporaryDirectory() as scratch:
        before = Script(file, old, Path(scratch, "before"))
        if not (runs := before.record(timeout)):
            raise error_at(top, "no RUN line calls `FileCheck %s`")
        for run in runs:
            if not run.output.strip():
                raise run.error("this RUN line prints nothing to check")
        text = old.decode("utf-8-sig", "surrogateescape")
        new = with_checks(text, runs, _unstable(scratch, file)).encode(errors="surrogateescape")
        new = codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + new
        after = Script(file, new, Path(scratch, "after"))
        if len(after.commands) != len(before.commands):
            raise error_at(top, "a check shares its line with a RUN line, which would be lost")
        after.verify(timeout, list(before.commands))
    return new


def _unstable(scratch: str, file: Path) -> re.Pattern[str]:
    """Paths and addresses; and the numbers of lines, which the checks themselves move."""
    folders = "|".join(map(re.escape, [scratch, str(file.parent.resolve())]))
    return re.compile(rf'(?:(?:{folders})/[^\s:"]*|<stdin>)"?(?::\d+)*|(?<=base@ = )\w+')
