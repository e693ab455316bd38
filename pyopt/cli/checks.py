"""The `pyopt-checks` command."""

import codecs
import difflib
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from pyopt import __version__
from pyopt.cli import terminal
from pyopt.cli.commands import SETTINGS, run_click_command
from pyopt.cli.files import read_file, write_file, write_stdout
from pyopt.cli.process import CommandError
from pyopt.cli.reporting import Reporter
from pyopt.ir import DiagnosticError
from pyopt.ir.diagnostics import error_at, printable
from pyopt.ir.locations import FileLocation
from pyopt.workbench.checks import Run, runs_in, with_checks
from pyopt.workbench.shell import run_shell


def main() -> None:
    run_click_command("pyopt-checks", _command)


@click.command(context_settings=SETTINGS)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--diff", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file is stale.")
@click.option(
    "--timeout", type=click.FloatRange(0, min_open=True), default=300, metavar="SECONDS",
    help="For each RUN line.  [default: 300]",
)  # fmt: skip
@click.version_option(__version__, message="%(prog)s %(version)s")
def _command(files: Sequence[str], diff: bool, check: bool, timeout: float) -> int:
    """Run the RUN lines of each lit test, and rewrite its CHECK lines to match what they print.

    The commands in a file run with your rights, as they do under lit.
    """
    status = 0
    for name in files:
        try:
            old = read_file(name)
            new = _updated(Path(name), old, timeout)
            if diff:
                lines = old.splitlines(True), new.splitlines(True)
                label = os.fsencode(name)
                write_stdout(difflib.diff_bytes(difflib.unified_diff, *lines, label, label))
            if new != old and check:
                raise CommandError(f"the checks in '{name}' are stale")
            if new != old and not diff:
                write_file(name, [new])
                terminal.say(f"updated {printable(name)}")
        except CommandError as error:
            terminal.say(f"pyopt-checks: {printable(str(error))}")
            status = 1
        except DiagnosticError as error:
            Reporter().show_all(error)
            status = 1
    return status


def _updated(file: Path, old: bytes, timeout: float) -> bytes:
    """The file keeps its line ends and its byte order mark."""
    text = old.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [(run, _output(run, timeout)) for run in runs_in(text, file, Path(scratch))]
        folders = "|".join(map(re.escape, [scratch, os.path.abspath(file.parent)]))
    if not (results := [(run, output) for run, output in outputs if run.prefixes]):
        raise error_at(FileLocation(str(file), 1, 1), "no RUN line ends in `| FileCheck %s`")
    # The checks themselves move the lines, so no check may depend on a line's number.
    names = f'{re.escape(file.name)}|[^\\s:"]*'
    text = with_checks(
        text, results, re.compile(rf'(?:(?:{folders})/(?:{names})|<stdin>)"?(?::\d+)*')
    )
    new = text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode(errors="surrogateescape")
    return codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + new


def _output(run: Run, timeout: float) -> str:
    status, output, errors = run_shell(run.command, timeout)
    if status != 0:
        outcome = "runs out of time" if status is None else f"fails with status {status}"
        error = run.error(f"this RUN line {outcome}, so the file stays as it is")
        said = (errors or output).decode(errors="replace").strip()
        raise error.with_note(run.place, f"it says:\n{said}") if said else error
    if run.prefixes and not output.strip():
        raise run.error("this RUN line prints nothing to check")
    return output.decode(errors="surrogateescape").replace("\r\n", "\n")
