"""The `pyopt-reduce` command."""

import shlex
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from pyopt.cli import terminal
from pyopt.cli.commands import command, plugin_option
from pyopt.cli.files import check_output, read_input, write_file, write_stdout
from pyopt.cli.plugins import load_plugins
from pyopt.cli.process import CommandError
from pyopt.ir import DiagnosticError, Operation
from pyopt.ir.source import Source
from pyopt.syntax.parser import parse_source
from pyopt.workbench.reduce import Reduction
from pyopt.workbench.shell import Finished, run_shell

_MAX_STEPS = 200_000  # an edit may well make a loop endless


@command("pyopt-reduce")
@click.argument("file")
@click.option("--test", metavar="COMMAND", help="Keep a candidate if this exits 0, given its path.")
@click.option(
    "--miscompiled-by", "tool", metavar="COMMAND",
    help="Keep a candidate if this, from standard input to standard output, changes its values.",
)  # fmt: skip
@click.option(
    "-o", "output", default="-", metavar="SMALL", help="Holds the best so far at every moment."
)
@click.option(
    "--timeout", type=click.FloatRange(0, min_open=True), default=60, metavar="SECONDS",
    help="For each try; a slower one is not kept.  [default: 60]",
)  # fmt: skip
@plugin_option
def main(
    file: str,
    test: str | None,
    tool: str | None,
    output: str,
    timeout: float,
    plugins: Sequence[str],
) -> int:
    """Shrink the IR in FILE for as long as it shows a problem. Every candidate is valid IR."""
    if (test is None) == (tool is None):
        raise CommandError("give either --test or --miscompiled-by")
    check_output(output)
    load_plugins(plugins)
    root = parse_source(read_input(file), allow_unregistered=True)
    with tempfile.TemporaryDirectory() as scratch:
        candidate = Path(scratch, "candidate.mlir")
        why_not_kept = (
            partial(_why_test_rejects, test, candidate, timeout)
            if test
            else partial(_why_not_miscompiled, tool or "", timeout)
        )
        reduction = Reduction(root, lambda op, text: not why_not_kept(op, text))
        if reason := why_not_kept(root, reduction.text):
            raise CommandError(f"there is nothing to reduce: on the input as it is, {reason}")
        _save(reduction, output, "the input")
        for edit in reduction.steps():
            _save(reduction, output, edit.replace("_", " "))
    if output == "-":
        write_stdout([reduction.text])
    return 0


def _save(reduction: Reduction, output: str, step: str) -> None:
    if output != "-":
        write_file(output, [reduction.text])
    terminal.say(f"{reduction.size.ops:7} ops, {reduction.size.characters:9} bytes: {step}")


def _why_test_rejects(test: str, path: Path, timeout: float, root: Operation, text: bytes) -> str:
    """Empty if it accepts the candidate."""
    path.write_bytes(text)
    return _failure("the test", run_shell(f"{test} {shlex.quote(str(path))}", timeout))


def _why_not_miscompiled(tool: str, timeout: float, root: Operation, text: bytes) -> str:
    """Empty if the tool changes the values of some function."""
    from pyopt.interpreter import compare_modules
    from pyopt.runtime.functions import functions_in

    finished = run_shell(tool, timeout, text)
    if failure := _failure("the tool", finished):
        return failure
    try:
        after = parse_source(Source(finished.output, "<its output>"), allow_unregistered=True)
    except DiagnosticError as error:
        return f"the tool gives invalid IR, which --test can look for: {error}"
    doubts = []
    for name in functions_in(root):
        comparison = compare_modules(root, after, name, max_steps=_MAX_STEPS)[name]
        if comparison.verdict == "different":
            return ""
        if comparison.verdict != "same":
            doubts.append(f"\n@{name}: {comparison.reason}")
    return "no function is found to compute other values" + "".join(doubts[:3])


def _failure(subject: str, finished: Finished) -> str:
    if finished.status == 0:
        return ""
    outcome = "runs out of time" if finished.status is None else f"exits {finished.status}"
    return f"{subject} {outcome}\n{finished.errors.decode(errors='replace')[-1000:]}".strip()
