"""The rules that a dialect's formats add to the grammar. `make grammar` checks them in."""

import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from pyopt.ir.registry import DIALECTS, definitions_in
from pyopt.syntax.custom import format_of

_NOTICE = "// Written by `make grammar` from each definition's `syntax`. Edit those, not this file."


def rules_of(dialect: str) -> str:
    users: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name, definition in definitions_in(dialect).items():
        if format := format_of(definition):
            users[tuple(format.grammar)].append(name)
    paragraphs = (
        "\n".join([*(f"// {line}" for line in textwrap.wrap(", ".join(names), 97)), *lines])
        for lines, names in users.items()
    )
    return "\n\n".join(paragraphs)


def generated_files() -> dict[str, str]:
    """By file name, the text for each of pyopt's own dialects that has a format."""
    dialects = [name for name, dialect in DIALECTS.items() if dialect.module]
    return {
        f"{name}.lark": f"{_NOTICE}\n\n{text}\n" for name in dialects if (text := rules_of(name))
    }


if __name__ == "__main__":
    for file, text in generated_files().items():
        Path(sys.argv[1], file).write_text(text)
