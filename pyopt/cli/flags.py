"""The flags of `pyopt`, under their headings in `--help`."""

from types import SimpleNamespace
from typing import Any, Literal

import click

from pyopt.cli.process import CommandError
from pyopt.passes.options import parse_value
from pyopt.syntax.splitting import DEFAULT_MARKER


class Settings(SimpleNamespace):
    """What the command line says. `a_b` is the flag `--a-b`."""

    input: str
    passes: list[tuple[str, str]]  # each pass flag's name and option text, in order


class Flag(click.Option):
    """Its usage is `--switch`, `--name=VALUE` or `--name[=VALUE]`, after any `-n, `."""

    def __init__(self, usage: str, help: str, kind: Any = str, **options: Any) -> None:
        names, equals, _ = usage.partition("=")
        self.usage = usage
        self.needs_value = bool(equals) and not names.endswith("[")
        self.kind = kind if equals else bool
        options.setdefault("default", None if equals else "false")
        super().__init__(names.rstrip("[").split(", "), help=help, callback=_read, **options)


def _read(context: click.Context, flag: Any, text: object) -> object:
    """Booleans and numbers are spelled as in the options of passes."""
    try:
        return parse_value(text, flag.kind) if isinstance(text, str) else text
    except ValueError as error:
        raise CommandError(f"for the {flag.opts[-1]} option: {error}") from None


# fmt: off
GROUPS = {
    "Input and output": [
        Flag("-o, --output=FILE", "Write here, and only if all goes well", default="-"),
        Flag("--split-input-file[=MARKER]", f"Take the parts between `{DEFAULT_MARKER}` in turn"),
        Flag("--output-split-marker=MARKER", "Print this between them", default=DEFAULT_MARKER),
        Flag("--allow-unregistered-dialect", "Accept unknown dialects' ops, types and attributes"),
        Flag("--no-implicit-module", "Take the one top-level op as it is, unwrapped"),
    ],
    "Running passes": [
        Flag("-p, --pass-pipeline=PIPELINE", "Run, say, 'builtin.module(func.func(cse),inline)'"),
        Flag("--load-pass-plugin=FILE.py", "Add a Python file's passes and ops", multiple=True),
        Flag("--dump-pass-pipeline", "Show the pipeline before running it"),
        Flag("--mlir-generate-reproducer=FILE", "Save the input together with the pipeline"),
        Flag("--mlir-pass-pipeline-crash-reproducer=FILE", "Save them only if a pass fails"),
        Flag("--run-reproducer", "First run the pipeline that is saved in the input"),
    ],
    "Checking": [
        Flag("--verify-diagnostics[=only-expected]",
             "Compare diagnostics with the `expected-error {{...}}` lines",
             Literal["", "all", "only-expected"]),
        Flag("--verify-each", "Verify the IR after each pass", default="true"),
        Flag("--verify-roundtrip", "Check that the input reads back as it is printed"),
        Flag("--check-semantics", "Run every function around each pass, and compare the values"),
        Flag("--check-seed=N", "For the inputs of those runs", int, default="0"),
        Flag("--check-rtol=X", "Their relative tolerance", float),
        Flag("--check-atol=X", "Their absolute tolerance", float),
    ],
    "Printing": [
        Flag("--keep-names", "Keep the input's names of values, blocks and aliases"),
        Flag("--keep-comments", "Keep the input's comments"),
        Flag("--mlir-print-op-generic", "Print every op in generic form"),
        Flag("--mlir-print-local-scope", "Print no aliases and no resources"),
        Flag("--mlir-print-debuginfo", "Print locations"),
        Flag("--mlir-print-skip-regions", "Print each region as {...}"),
        Flag("--mlir-print-unique-ssa-ids", "Give no two values the same name"),
        Flag("--mlir-use-nameloc-as-prefix", 'Name a value %x after its loc("x")'),
        Flag("--mlir-elide-elementsattrs-if-larger=N", "Omit constants of over N elements", int),
        Flag("--mlir-elide-resource-strings-if-larger=N", "Omit longer resources", int),
        Flag("--mlir-print-elementsattrs-with-hex-if-larger=N",
             "Print constants of over N elements in hex; -1 for never", int, default="100"),
        Flag("--mlir-print-op-on-diagnostic", "Show the op of a diagnostic", default="true"),
        Flag("--mlir-diagnostic-verbosity-level=errors|warnings", "Show no milder diagnostics",
             Literal["errors", "warnings", "remarks"], default="remarks"),
        Flag("--color", "Use colour even in a pipe; =false for never", default=None),
    ],
    "Watching the passes": [
        Flag("--explain[=all|PATTERN,...]", "Say why ops were left alone, and what fired"),
        Flag("--diff", "Show what each pass changed"),
        Flag("--html-report=FILE", "Write a page on which an op can be followed through them"),
        Flag("--mlir-print-ir-before=PASS,...", "Show the IR before these passes", multiple=True),
        Flag("--mlir-print-ir-after=PASS,...", "Show the IR after these passes", multiple=True),
        Flag("--mlir-print-ir-before-all", "Show the IR before each pass"),
        Flag("--mlir-print-ir-after-all", "Show the IR after each pass"),
        Flag("--mlir-print-ir-after-change", "Of the dumps after a pass, keep those that differ"),
        Flag("--mlir-print-ir-after-failure", "Show the IR only after a failed pass"),
        Flag("--mlir-print-ir-module-scope", "Show the whole module in each dump"),
        Flag("--mlir-pass-statistics", "Count the ops and rewrites of each pass"),
        Flag("--mlir-timing", "Show where the time went"),
        Flag("--mlir-timing-display=tree|list", "Show it by pipeline, or the slowest first",
             Literal["tree", "list"]),
    ],
    "Known for mlir-opt's sake": [
        Flag("--mlir-disable-threading", "Ignored: there is only one thread"),
        Flag("--mlir-disable-diagnostic-notes", "Ignored: notes stay"),
        Flag("--mlir-print-assume-verified", "Ignored: invalid IR is printed in generic form"),
        Flag("--mlir-print-stacktrace-on-diagnostic", "Ignored"),
        Flag("--mlir-pass-statistics-display=list|pipeline", "Ignored",
             Literal["list", "pipeline"]),
        Flag("--emit-bytecode", "Refused: pyopt writes only text"),
    ],
    "About pyopt": [
        Flag("-h, --help", "Show this help"),
        Flag("--list-passes", "List the passes with their options"),
        Flag("--show-dialects", "List the dialects"),
        Flag("--version", "Show the version"),
    ],
}
# fmt: on

FLAGS = {
    name.lstrip("-"): flag for group in GROUPS.values() for flag in group for name in flag.opts
}
COMMAND = click.Command("pyopt", params=[*dict.fromkeys(FLAGS.values())], add_help_option=False)
