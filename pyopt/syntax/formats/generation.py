"""The rules that a dialect's formats add to the grammar. `make grammar` checks them in."""

import sys
import textwrap
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyopt.ir.late import OLD_SPELLINGS
from pyopt.ir.registry import DIALECTS, definitions_in
from pyopt.syntax.custom import format_of

_NOTICE = "// Written by `make grammar` from each definition's `syntax`. Edit those, not this file."


def rules_of(dialect: str) -> str:
    return _rules(definitions_in(dialect))


def _rules(definitions: Mapping[str, Any]) -> str:
    users: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name, definition in definitions.items():
        if format := format_of(definition):
            users[tuple(format.grammar)].append(name)
    paragraphs = (
        "\n".join([*(f"// {line}" for line in textwrap.wrap(", ".join(names), 97)), *lines])
        for lines, names in users.items()
    )
    return "\n\n".join(paragraphs)


def generated_files() -> dict[str, str]:
    """By file name, the text for each built-in dialect that has a format, and for old ops."""
    texts = {name: rules_of(name) for name, dialect in DIALECTS.items() if dialect.module}
    texts["legacy"] = _rules(OLD_SPELLINGS.load().OLD_OPS)
    return {f"{name}.lark": f"{_NOTICE}\n\n{text}\n" for name, text in texts.items() if text}


if __name__ == "__main__":
    for file, text in generated_files().items():
        Path(sys.argv[1], file).write_text(text)
