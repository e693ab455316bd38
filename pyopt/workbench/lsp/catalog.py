"""The ops that a worker knows, a plugin's included, as the editor shows them."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pyopt.ir import Operation
from pyopt.ir.registry import DEFERRED_SEARCHES, all_ops
from pyopt.passes.plugins import PluginError, load_installed_plugins, load_plugin
from pyopt.syntax.custom import format_of
from pyopt.syntax.formats.elements import FormatError
from pyopt.syntax.grammar import grammar_folder

_ALTERNATIVE = re.compile(r"^(?:(?:%extend )?[?!]?(\w+):| +\|)(.*?)(?: (?:->|//) .*)?$", re.M)


class Entry(NamedTuple):
    summary: str
    page: str  # in Markdown


def load_plugins(files: Iterable[str]) -> list[str]:
    """These and the installed ones. Gives a message for each that is broken."""
    DEFERRED_SEARCHES.clear()
    errors = load_installed_plugins()
    for file in files:
        try:
            load_plugin(file)
        except PluginError as error:
            errors.append(error)
    return [f"{error}: {error.__cause__!r}" for error in errors]


def describe_ops() -> dict[str, Entry]:
    rules, entries = _written_rules(), {}
    for name, op in all_ops().items():
        text, syntax = inspect.cleandoc(op.__doc__ or ""), "\n".join(_syntax(op, rules))
        page = "\n\n".join(filter(None, [f"**{name}**", text, f"```\n{syntax}\n```"]))
        entries[name] = Entry(text.partition("\n")[0], page)
    return entries


def _written_rules() -> dict[str, list[str]]:
    """The alternatives of each rule in the dialects' grammars, without comments and aliases."""
    rules, name = defaultdict(list), ""
    for file in sorted(grammar_folder().glob("*.lark")):
        if not file.stem.startswith(("core", "legacy")):
            for new_name, alternative in _ALTERNATIVE.findall(file.read_text()):
                rules[name := new_name or name].append(" ".join(alternative.split()))
    return rules


def _has_format(op: type[Operation]) -> bool:
    try:
        return format_of(op) is not None
    except FormatError:  # a plugin's mistake, which is reported where the op is used
        return True


def _syntax(op: type[Operation], rules: dict[str, list[str]]) -> list[str]:
    """Its format; or its rule, followed by those of the dialects' rules that this uses."""
    if _has_format(op):
        return [" ".join([op.name, *getattr(op, "syntax", "").split()])]
    if not (terminal := getattr(op, "form", "")):
        return [f'"{op.name}"(operands) : (types) -> types']
    lines = []
    for first, _, rest in (form.partition(" ") for form in rules["form"]):
        for head, *words in map(str.split, rules.get(first, [first])):
            if head == terminal:
                lines.append(" ".join([op.name, *words, rest]))
    shown = set()
    for line in lines:  # which grow meanwhile
        for name in re.findall(r'(?<![".\w])\w+(?![".\w])', line):
            if name in rules and name not in shown:
                shown.add(name)
                lines.append(f"  {name}: {' | '.join(rules[name])}")
    return lines
