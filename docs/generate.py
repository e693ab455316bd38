"""Writes the pages that follow from the definitions of ops and passes: `make docs`."""

import sys
import textwrap
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Literal, get_args, get_origin

from pyopt.ir import Operation
from pyopt.ir.fields import SEGMENT_SIZES
from pyopt.ir.registry import DIALECTS, all_ops, definitions_in
from pyopt.passes.base import Option, Pass, passes_by_topic

NOTICE = "<!-- Written by `make docs`. Edit the definitions, not this page. -->\n"


def ops_page() -> Iterator[str]:
    ops = all_ops()
    yield f"# Supported ops\n\n{NOTICE}"
    yield (
        f"pyopt reads, verifies and prints these {len(ops)} ops in custom and generic form, with\n"
        "all builtin types, attributes and locations. It also reads their\n"
        "[old spellings](old-spellings.md).\n"
    )
    for dialect, names in groupby(ops, key=lambda name: ops[name].dialect):
        yield f"## {dialect}{'' if DIALECTS[dialect].complete else ' (in part)'}\n"
        if dialect == "transform":
            yield "These have [a page of their own](transform-ops.md).\n"
            continue
        yield "| Op | Summary |\n|---|---|"
        for name in names:
            yield f"| `{name.partition('.')[2]}` | {summary_of(ops[name])} |"
        yield ""
    yield "## Any other op\n"
    yield (
        "Any other op passes through in generic form (`mlir-opt --mlir-print-op-generic`), and is\n"
        "presumed to have side effects. Its dialect's types and attributes are kept as written.\n"
        'Dialects marked "in part" and those below need no flag; others need\n'
        "`--allow-unregistered-dialect`.\n"
    )
    yield wrapped(sorted(name for name, dialect in DIALECTS.items() if not dialect.module))


def wrapped(names: list[str]) -> str:
    return textwrap.fill(", ".join(f"`{name}`" for name in names), 100) + "\n"


def summary_of(op: type[Operation]) -> str:
    return (op.__doc__ or "").partition("\n")[0].replace("|", "\\|")


def passes_page() -> Iterator[str]:
    yield f"# Passes\n\n{NOTICE}"
    yield (
        "Passes run in the order of their flags. Options are separated by spaces, as in\n"
        '`--canonicalize="top-down=false max-iterations=2"`; see\n'
        "[the command line](command-line.md). Some of mlir-opt's passes are\n"
        "[missing](differences.md#what-pyopt-lacks).\n"
    )
    for heading, passes in passes_by_topic().items():
        yield f"## {heading}\n"
        yield from described(passes)


def described(passes: list[type[Pass]]) -> Iterator[str]:
    for definition in passes:
        yield f"### `--{definition.name}`\n"
        summary, _, details = (definition.__doc__ or "").partition("\n")
        yield "\n\n".join(filter(None, [summary, textwrap.dedent(details).strip()])) + "\n"
        if definition.options:
            yield "| Option | Default | Meaning |\n|---|---|---|"
            for key, option in definition.options.items():
                yield f"| `{key}` | {default_text(option.default)} | {meaning_of(option)} |"
            yield ""


def meaning_of(option: Option) -> str:
    if get_origin(option.type) is not Literal:
        return option.help
    choices = ", ".join(f"`{choice}`" for choice in get_args(option.type))
    return f"{option.help}. One of {choices}"


def default_text(value: object) -> str:
    if value is None:
        return "none"
    text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return f"`{text.lower() if isinstance(value, bool) else text}`" if text else "none"


def transform_ops_page() -> Iterator[str]:
    ops = [each for each in definitions_in("transform").values() if issubclass(each, Operation)]
    yield f"# Transform ops\n\n{NOTICE}"
    yield (
        f"A [script](tiling.md#transform-scripts) can use these {len(ops)} ops, with mlir-opt's\n"
        "syntax. Names are shown without `transform.`. An op marked † consumes its target.\n"
    )
    for module, group in groupby(
        sorted(ops, key=attrgetter("__module__")), attrgetter("__module__")
    ):
        yield f"## {module.rpartition('.')[2].replace('_', ' ').capitalize()}\n"
        yield first_paragraph(sys.modules[module].__doc__) + "\n"
        yield "| Op | Options | What it does |\n|---|---|---|"
        for op in group:
            name = (
                f"`{op.name.removeprefix('transform.')}`{' †' * bool(getattr(op, 'consumes', ()))}"
            )
            keys = (field.key.removeprefix("static_") for field in op.schema.properties)
            options = ", ".join(f"`{key}`" for key in keys if key != SEGMENT_SIZES)
            yield f"| {name} | {options} | {first_paragraph(op.__doc__)} |"
        yield ""


def first_paragraph(text: str | None) -> str:
    return " ".join((text or "").partition("\n\n")[0].split())


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
    pages = {"ops.md": ops_page, "passes.md": passes_page, "transform-ops.md": transform_ops_page}
    for file, page in pages.items():
        (folder / file).write_text("\n".join(page()).rstrip() + "\n")
