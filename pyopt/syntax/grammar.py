"""The Lark parser: built from the grammar's files, cached, and bound to the rules' functions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import lark
from lark.parser_frontends import ParsingFrontend

from pyopt.ir.registry import load_dialect
from pyopt.syntax import old_spellings
from pyopt.syntax.lexer import Lexer
from pyopt.syntax.productions import Callback, Production
from pyopt.syntax.table_cache import cached_parser

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

F = TypeVar("F", bound=Callable[..., Any])

START_RULES = ["file", "type", "attribute", "attributes", "region"]

current_reader: ContextVar[Reader] = ContextVar("current_reader")
_RULES: dict[str, Callable[..., Any]] = {}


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
    "token_value": lambda parts: parts[0].value,
    "first_item": list,
    "next_item": _append,
}


def _callback(production: Production) -> Callback:
    """Lark runs these during the parse, so no tree is ever built."""
    name = production.name

    def build_once_loaded(reader: Reader, *children: Any) -> Any:
        if name not in _RULES:
            if name.startswith(old_spellings.RULE_PREFIX):
                old_spellings.load()
            load_dialect(name.partition("_")[0])
        build = _RULES.setdefault(name, lambda _, *parts: list(parts))
        _callbacks(parser())[production] = production.callback(build, current_reader.get)
        return build(reader, *children)

    build = _RULES.get("head" if name.endswith("_head") else name, build_once_loaded)
    return _PLAIN.get(name) or production.callback(build, current_reader.get)


def grammar_text() -> str:
    """All the files: the core first, and last the old spellings, which extend the others' rules.

    A wheel has them in the package, a checkout beside it.
    """
    package = Path(__file__).parent.parent
    files = [*package.glob("grammar/*.lark")] or [*package.parent.glob("grammar/*.lark")]
    files.sort(key=lambda file: (not file.stem.startswith("core"), file.stem == "legacy", file))
    return "\n".join(file.read_text() for file in files)


def build_parser(text: str, **options: Any) -> lark.Lark:
    return lark.Lark(text, parser="lalr", lexer=Lexer, start=START_RULES, **options)


@cache
def parser() -> ParsingFrontend:
    text = grammar_text()
    recipe = f"{Production.__slots__} {START_RULES} {text}"
    table = cached_parser(recipe.encode(), lambda: build_parser(text))
    productions: Sequence[Any] = table.parser_conf.rules
    _callbacks(table).update({each: _callback(each) for each in productions})
    table.lexer = Lexer(table.lexer_conf)
    return table


def _callbacks(table: ParsingFrontend) -> dict[Any, Callback]:
    return table.parser_conf.callbacks
