"""The flags of `pyopt`, each declared once: its name, type, default and place in `--help`."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from pyopt.cli.splitting import DEFAULT_MARKER
from pyopt.passes.options import parse_value


class Flag(NamedTuple):
    group: str
    metavar: str
    help: str
    kind: Any = str
    default: Any = None  # a flag whose default is `()` gathers all of its values
    bare: str | None = None  # what it means with no `=`; without one, the next word is its value
    short: str = ""
    name: str = ""

    def __set_name__(self, owner: type, attribute: str) -> None:
        name = attribute.replace("_", "-")
        FLAGS[name] = FLAGS[self.short or name] = self._replace(name=name)
        setattr(owner, attribute, self.default)

    def apply(self, settings: "Settings", texts: Sequence[str]) -> None:
        """Raises `ValueError` with words for the user."""
        value = tuple(texts) if self.default == () else parse_value(texts[-1], self.kind)
        setattr(settings, self.name.replace("-", "_"), value)


FLAGS: dict[str, Flag] = {}
"""By each of their names, without dashes."""

_flag: Any = Flag  # in `Settings`, each gives way to its default


def _switch(group: str, help: str, default: bool | None = False, short: str = "") -> Any:
    return _flag(group, "", help, kind=bool, bare="true", short=short, default=default)


_FILES = "Input and output"
_PIPELINE = "Running passes"
_CHECKING = "Checking"
_PRINTING = "Printing"
_WATCHING = "Watching the passes"
_COMPATIBILITY = "Known for mlir-opt's sake"
_ABOUT = "About pyopt"


class Settings:
    """What the command line says. `a_b` is the flag `--a-b`, which may also be spelled `-a-b`."""

    input: str
    passes: list[tuple[str, str]]  # each pass flag's name and option text, in order

    output: str = _flag(
        _FILES, "FILE", "Write here, and only if all goes well", short="o", default="-"
    )
    split_input_file: str | None = _flag(
        _FILES, "MARKER", f"Treat the parts between `{DEFAULT_MARKER}` as inputs of their own",
        bare="",
    )  # fmt: skip
    output_split_marker: str = _flag(
        _FILES, "MARKER", "Print this between the parts", default=DEFAULT_MARKER
    )
    allow_unregistered_dialect: bool = _switch(
        _FILES, "Accept ops, types and attributes of unknown dialects"
    )
    no_implicit_module: bool = _switch(_FILES, "Take the one top-level op as it is, unwrapped")

    pass_pipeline: str | None = _flag(
        _PIPELINE, "PIPELINE", "Run, say, 'builtin.module(func.func(cse),canonicalize)'", short="p"
    )
    load_pass_plugin: tuple[str, ...] = _flag(
        _PIPELINE, "FILE.py", "Add the passes and ops that a Python file defines", default=()
    )
    dump_pass_pipeline: bool = _switch(_PIPELINE, "Show the pipeline before running it")

    verify_diagnostics: str | None = _flag(
        _CHECKING, "only-expected", "Compare diagnostics with the `expected-error {{...}}` lines",
        kind=Literal["", "all", "only-expected"], bare="",
    )  # fmt: skip
    verify_each: bool = _switch(_CHECKING, "Verify the IR after each pass", default=True)
    verify_roundtrip: bool = _switch(_CHECKING, "Check that the input reads back as it is printed")
    check_semantics: bool = _switch(
        _CHECKING, "Run every function around each pass, and name what changes a value"
    )
    check_seed: int = _flag(_CHECKING, "N", "For the inputs of those runs", kind=int, default=0)
    check_rtol: float | None = _flag(_CHECKING, "X", "Their relative tolerance", kind=float)
    check_atol: float | None = _flag(_CHECKING, "X", "Their absolute tolerance", kind=float)

    keep_names: bool = _switch(_PRINTING, "Keep the input's names of values, blocks and aliases")
    keep_comments: bool = _switch(_PRINTING, "Keep the input's comments")
    mlir_print_op_generic: bool = _switch(_PRINTING, "Print every op in generic form")
    mlir_print_local_scope: bool = _switch(_PRINTING, "Print no aliases and no resources")
    mlir_print_debuginfo: bool = _switch(_PRINTING, "Print locations")
    mlir_print_skip_regions: bool = _switch(_PRINTING, "Print each region as {...}")
    mlir_print_unique_ssa_ids: bool = _switch(_PRINTING, "Give no two values the same name")
    mlir_use_nameloc_as_prefix: bool = _switch(_PRINTING, 'Name a value %x after its loc("x")')
    mlir_elide_elementsattrs_if_larger: int | None = _flag(
        _PRINTING, "N", "Leave out constants of more than N elements", kind=int
    )
    mlir_elide_resource_strings_if_larger: int | None = _flag(
        _PRINTING, "N", "Leave out resources of more than N characters", kind=int
    )
    mlir_print_elementsattrs_with_hex_if_larger: int = _flag(
        _PRINTING, "N", "Print constants of more than N elements in hex; -1 for never",
        kind=int, default=100,
    )  # fmt: skip
    mlir_print_op_on_diagnostic: bool = _switch(
        _PRINTING, "Show the op that a diagnostic is about", default=True
    )
    mlir_diagnostic_verbosity_level: str = _flag(
        _PRINTING, "errors|warnings", "Show no diagnostics that are milder than these",
        kind=Literal["errors", "warnings", "remarks"], default="remarks",
    )  # fmt: skip
    color: bool | None = _switch(_PRINTING, "Use colour even in a pipe; =false for never", None)

    explain: str | None = _flag(
        _WATCHING, "all|PATTERN,...", "Say why ops were left alone, and which patterns fired",
        bare="",
    )  # fmt: skip
    diff: bool = _switch(_WATCHING, "Show what each pass changed")
    mlir_print_ir_before: tuple[str, ...] = _flag(
        _WATCHING, "PASS,...", "Show the IR before these passes", default=()
    )
    mlir_print_ir_after: tuple[str, ...] = _flag(
        _WATCHING, "PASS,...", "Show the IR after these passes", default=()
    )
    mlir_print_ir_before_all: bool = _switch(_WATCHING, "Show the IR before each pass")
    mlir_print_ir_after_all: bool = _switch(_WATCHING, "Show the IR after each pass")
    mlir_print_ir_after_change: bool = _switch(
        _WATCHING, "Of the dumps after a pass, keep those that show a change"
    )
    mlir_print_ir_after_failure: bool = _switch(_WATCHING, "Show the IR only after a failed pass")
    mlir_print_ir_module_scope: bool = _switch(_WATCHING, "Show the whole module in each dump")
    mlir_timing: bool = _switch(_WATCHING, "Show where the time went")
    mlir_timing_display: str = _flag(
        _WATCHING, "tree|list", "Show it by pipeline, or the slowest first",
        kind=Literal["tree", "list"], default="tree",
    )  # fmt: skip

    mlir_disable_threading: bool = _switch(_COMPATIBILITY, "Ignored: there is only one thread")
    mlir_disable_diagnostic_notes: bool = _switch(_COMPATIBILITY, "Ignored: notes stay")
    mlir_print_assume_verified: bool = _switch(
        _COMPATIBILITY, "Ignored: invalid IR is always printed in generic form"
    )
    mlir_print_stacktrace_on_diagnostic: bool = _switch(_COMPATIBILITY, "Ignored")
    mlir_pass_statistics: bool = _switch(_COMPATIBILITY, "Count the ops and rewrites of each pass")
    mlir_pass_statistics_display: str | None = _flag(
        _COMPATIBILITY, "list|pipeline", "Ignored", kind=Literal["list", "pipeline"]
    )
    emit_bytecode: bool = _switch(_COMPATIBILITY, "Refused: pyopt writes only text")

    help: bool = _switch(_ABOUT, "Show this help", short="h")
    list_passes: bool = _switch(_ABOUT, "List the passes with their options")
    show_dialects: bool = _switch(_ABOUT, "List the dialects")
    version: bool = _switch(_ABOUT, "Show the version")
