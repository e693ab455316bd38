"""Runs a test's passes: for what they say about its ops, or for their output."""

from collections.abc import Iterator, Sequence

from pyopt.ir import Diagnostic, DiagnosticError
from pyopt.ir.diagnostics import collect_diagnostics
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.ir.source import Source
from pyopt.passes import PassManager, Pipeline, make_pass, parse_pipeline
from pyopt.passes.output import output_to
from pyopt.syntax.printer import PrintOptions, print_chunks
from pyopt.syntax.splitting import DEFAULT_MARKER
from pyopt.workbench.explanation import Explanation
from pyopt.workbench.lsp.problems import Problem, Problems
from pyopt.workbench.lsp.runs import Run


def check_runs(source: Source, runs: Sequence[Run]) -> list[Problem]:
    return [problem for run in runs for problem in _check(source, run)]


def _check(source: Source, run: Run) -> list[Problem]:
    problems = Problems(source)
    try:
        _pipeline(run, "builtin.module")
    except DiagnosticError as error:  # it may be another tool's pass, or a plugin's
        message = f"these passes are not run: {error.diagnostics[0].message}"
        problems.add(Diagnostic("remark", UNKNOWN_LOCATION, message), run.offset)
        return problems.found
    explanation = Explanation(run.flags.get("explain", ""), group_repeats=False)
    for chunk in run.chunks(source):
        root = None
        with collect_diagnostics() as found:
            try:
                root = run.parse(source, chunk)
                _manager(run, explanation).run(_pipeline(run, root.name), root)
            except DiagnosticError as error:
                found += error.diagnostics
        for diagnostic in found:
            if root:
                problems.add(diagnostic, run.offset)
            else:  # the editor has it already
                problems.expectations.check(diagnostic)
    if run.must_fail:
        return [each._replace(severity="remark") for each in problems.found]
    if run.has("verify-diagnostics"):
        problems.expectations.finish()
    return problems.found


def output_of(source: Source, run: Run) -> bytes:
    """A chunk that fails gives its errors, as comments."""
    chunks = (b"".join(_output(source, run, chunk)) for chunk in run.chunks(source))
    return f"{DEFAULT_MARKER}\n".encode().join(chunks)


def _output(source: Source, run: Run, chunk: range) -> Iterator[bytes | memoryview]:
    said: list[str] = []
    pieces: Sequence[bytes | memoryview] = ()
    try:
        with output_to(said.append, said.append):
            root = run.parse(source, chunk)
            _manager(run).run(_pipeline(run, root.name), root)
        pieces = [*print_chunks(root, PrintOptions()), b"\n"]
    except DiagnosticError as error:
        said.append(str(error))
    yield from (f"// {line}\n".encode(errors="replace") for line in "".join(said).splitlines())
    yield from pieces


def _manager(run: Run, *watchers: Explanation) -> PassManager:
    return PassManager(watchers, verify_each=run.has("verify-each", default="true"))


def _pipeline(run: Run, anchor: str) -> Pipeline:
    parts = [
        Pipeline.of(anchor, [make_pass(name, text)]) if name else parse_pipeline(text)
        for name, text in run.passes
    ]
    steps = tuple(step for part in parts for step in part.steps)
    return Pipeline(parts[0].anchor if parts else anchor, steps)
