"""The `pyopt-checks` command."""

import difflib
import os
from collections.abc import Sequence
from pathlib import Path

import click

from pyopt.cli import terminal
from pyopt.cli.commands import command
from pyopt.cli.files import read_file, write_file, write_stdout
from pyopt.cli.process import CommandError
from pyopt.cli.reporting import Reporter
from pyopt.ir import DiagnosticError
from pyopt.ir.diagnostics import printable
from pyopt.workbench.checks import with_fresh_checks


@command("pyopt-checks")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--diff", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file is stale.")
@click.option(
    "--timeout", type=click.FloatRange(0, min_open=True), default=300, metavar="SECONDS",
    help="For all the RUN lines of a file.  [default: 300]",
)  # fmt: skip
def main(files: Sequence[str], diff: bool, check: bool, timeout: float) -> int:
    """Run the RUN lines of each lit test, and rewrite its CHECK lines to match what they print.

    The commands in a file run with your rights, as they do under lit.
    """
    status = 0
    for name in files:
        try:
            old = read_file(name)
            new = with_fresh_checks(Path(name), old, timeout)
            if diff:
                lines = old.splitlines(True), new.splitlines(True)
                label = os.fsencode(name)
                write_stdout(difflib.diff_bytes(difflib.unified_diff, *lines, label, label))
            if new != old and check:
                raise CommandError(f"the checks in '{name}' are stale")
            if new != old and not diff:
                if read_file(name) != old:
                    raise CommandError(f"'{name}' was changed meanwhile, and stays as it is now")
                write_file(name, [new])
                terminal.say(f"updated {printable(name)}")
        except CommandError as error:
            terminal.say(f"pyopt-checks: {printable(str(error))}")
            status = 1
        except DiagnosticError as error:
            Reporter().show_all(error)
            status = 1
    return status
