"""The Lark parser: built from the grammar's files, cached, and bound to the rules' functions.

The table grows with the forms, so it starts with the common dialects. When a file turns out to
need more, the grammar grows and the parse starts again.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextvars import ContextVar
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import lark

from pyopt.ir.late import OLD_SPELLINGS
from pyopt.ir.registry import DIALECTS, load_dialect
from pyopt.syntax import old_spellings
from pyopt.syntax.formats.elements import Second
from pyopt.syntax.lark_internals import TABLE_FORMAT, Callback, Parser, Production, build_table
from pyopt.syntax.lexer import scan
from pyopt.syntax.table_cache import cached_table

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

F = TypeVar("F", bound=Callable[..., Any])

START_RULES = ["file", "type", "attribute", "attributes", "operation", "region", "parameters"]

current_reader: ContextVar[Reader] = ContextVar("current_reader")
_RULES: dict[str, Callable[..., Any]] = {}
_GLANCE = 1 << 16  # bytes at each end of a text


def rule(build: F) -> F:
    """Builds the grammar rule or alias of the same name, from the reader and the rule's children.

    A name that starts with a dialect's, such as `scf_case`, loads that dialect when first needed.
    """
    _RULES[build.__name__] = build
    return build


def _append(parts: list[Any]) -> Any:
    parts[0].append(parts[-1])
    return parts[0]


# The most frequent reductions need no reader.
_PLAIN: dict[str, Callback] = {
    "token_value": lambda parts: parts[-1].value,
    "first_item": list,
    "next_item": _append,
    "second_branch": lambda parts: Second(parts[0]),
}


class GrammarGrew(Exception):  # noqa: N818 - not an error
    """The parse must start again."""


class _Choice(NamedTuple):
    dialects: frozenset[str] = frozenset()  # of those that are read on demand
    rules: str = ""  # what no file has: the formats of plugins


class Grammar:
    """The core and the common dialects, with a choice of others."""

    _widest = _Choice()  # so far in this process, which later files then share

    def __init__(self, choice: _Choice) -> None:
        self.choice = choice
        self.text = grammar_text(choice.dialects, choice.rules)

    @staticmethod
    def for_text(text: bytes, start: int, end: int) -> Grammar:
        """A glance at the text mostly saves starting again."""
        sample = text[start : min(end, start + _GLANCE)] + text[max(start, end - _GLANCE) : end]
        widest = Grammar._widest
        named = {name for name in _on_demand() if f"{name}.".encode() in sample}
        Grammar._widest = widest._replace(dialects=widest.dialects | named)
        return _grammar(Grammar._widest)

    def require(self, terminal: str, dialect: str) -> None:
        """Raises `GrammarGrew` if the rule is missing, or `lark.GrammarError` at a conflict."""
        if terminal in self.text:
            return
        dialects, rules = Grammar._widest
        wider = _Choice(dialects | (_on_demand() & {dialect}), rules)
        if terminal not in _grammar(wider).text:
            from pyopt.syntax.formats.generation import rules_of  # built on the definitions

            wider = wider._replace(rules=f"{rules}\n{rules_of(dialect)}")
        if terminal not in _grammar(wider).text:
            raise lark.GrammarError(f"no rule starts with {terminal}")
        _grammar(wider).parser  # noqa: B018 - a conflict must leave the grammar as it was
        Grammar._widest = wider
        raise GrammarGrew

    @cached_property
    def parser(self) -> Parser:
        recipe = f"{TABLE_FORMAT} {START_RULES} {self.text}"
        table = cached_table(recipe.encode(), lambda: build_table(self.text, START_RULES))
        return Parser(table, scan, _callback)


_grammar = cache(Grammar)


def _on_demand() -> frozenset[str]:
    return frozenset(name for name, dialect in DIALECTS.items() if dialect.grammar_on_demand)


def _callback(production: Production) -> Callback:
    return _PLAIN.get(production.name) or production.callback(_builder, current_reader.get)


def _builder(name: str) -> Callable[..., Any]:
    if name.endswith("_head"):
        return _RULES["head"]
    if name not in _RULES:
        if name.startswith(old_spellings.RULE_PREFIX):
            OLD_SPELLINGS.load()
        load_dialect(name.partition("_")[0])
    return _RULES.get(name, lambda _, *parts: list(parts))


def grammar_folder() -> Path:
    """A wheel has it in the package, a checkout beside it."""
    package = Path(__file__).parent.parent
    return next(each for each in (package / "grammar", package.parent / "grammar") if each.exists())


def grammar_text(dialects: Collection[str] | None = None, rules: str = "") -> str:
    """The files, less those of the on-demand dialects that are not named. None names them all.

    The core comes first, and last the old spellings, which extend the others' rules.
    """
    folder = grammar_folder()
    left_out = _on_demand().difference(_on_demand() if dialects is None else dialects)
    written = [file for file in folder.glob("*.lark") if file.stem not in left_out]
    written.sort(key=lambda file: (not file.stem.startswith("core"), file.stem == "legacy", file))
    generated = [file for file in folder.glob("generated/*.lark") if file.stem not in left_out]
    lines = "\n".join([*map(Path.read_text, sorted(generated)), rules]).split("\n")
    shared = dict.fromkeys(line for line in lines if not line.startswith("//"))
    return "\n".join([*map(Path.read_text, written), *shared, ""])
