"""What the grammar's files say about the errors of their rules. It is read at the first error."""

import re
from collections.abc import Iterator
from functools import cache

from pyopt.syntax.grammar import grammar_folder

_HEAD = re.compile(r"(?:%extend )?[?!]?([a-z]\w*)(?:\{\w+\})?:")
_ALIAS = re.compile(r" -> (\w+)$")
_NOTE = re.compile(r"//! (.*) => (.*)")


def wording_in(rule: str, wanted: str) -> str:
    """How a `//!` line under the rule puts it that `wanted` is missing there."""
    return _notes().get((rule, wanted), "{}").replace("{}", wanted)


def is_part_of_a_form(rule: str) -> bool:
    """Whatever the core does not define is some op's own. Lark's helper rules start with `_`."""
    return rule == "form" or (rule[:1].isalpha() and rule not in _core_rules())


@cache
def _notes() -> dict[tuple[str, str], str]:
    return {
        (rule, wanted): note[2]
        for rule, line in _lines("*.lark")
        if (note := _NOTE.match(line))
        for wanted in note[1].split(" | ")
    }


@cache
def _core_rules() -> set[str]:
    return {rule for rule, _ in _lines("core*.lark")}


def _lines(files: str) -> Iterator[tuple[str, str]]:
    """Each with the name of the latest alternative: its alias, or else that of its rule."""
    rule = name = ""
    for file in grammar_folder().glob(files):
        for line in map(str.strip, file.read_text().splitlines()):
            if head := _HEAD.match(line):
                rule = head[1]
            if head or line.startswith("|"):
                name = alias[1] if (alias := _ALIAS.search(line)) else rule
            yield name, line
