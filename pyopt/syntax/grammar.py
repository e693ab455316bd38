"""The Lark parser: built from the grammar's files, cached, and bound to the rules' functions."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import lark
from lark.parse_tree_builder import ParseTreeBuilder
from lark.parser_frontends import ParsingFrontend

from pyopt.ir.registry import load_dialect
from pyopt.syntax import old_spellings
from pyopt.syntax.lexer import Lexer
from pyopt.syntax.table_cache import cached_parser

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

F = TypeVar("F", bound=Callable[..., Any])

START_RULES = ["file", "type", "attribute", "attributes"]

current_reader: ContextVar[Reader] = ContextVar("current_reader")
_RULES: dict[str, Callable[..., Any]] = {}


def rule(build: F) -> F:
    """Builds the grammar rule or alias of the same name, from the reader and the rule's children.

    A name that starts with a dialect's, such as `scf_case`, loads that dialect when first needed.
    """
    _RULES[build.__name__] = build
    return build


class _Builders:
    """Lark's transformer. It runs during the parse, so no tree is ever built."""

    def __getattr__(self, name: str) -> Callable[[list[Any]], Any]:
        if name.startswith("_") or name.isupper():
            raise AttributeError(name)  # Lark splices its own helper rules, and tokens stay
        reader = current_reader.get
        if build := _RULES.get("head" if name.endswith("_head") else name):
            return lambda children: build(reader(), *children)

        def build_once_loaded(children: list[Any]) -> Any:
            if name not in _RULES:
                if name.startswith(old_spellings.RULE_PREFIX):
                    old_spellings.load()
                load_dialect(name.partition("_")[0])
                _RULES.setdefault(name, lambda _, *parts: list(parts))
            return _RULES[name](reader(), *children)

        return build_once_loaded

    @staticmethod
    def token_value(children: list[Any]) -> Any:
        return children[0].value

    @staticmethod
    def first_item(children: list[Any]) -> list[Any]:
        return children

    @staticmethod
    def next_item(children: list[Any]) -> list[Any]:
        items: list[Any] = children[0]
        items.append(children[1])
        return items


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
    table = cached_parser(f"{START_RULES} {text}".encode(), lambda: build_parser(text))
    builder = ParseTreeBuilder(table.parser_conf.rules, lark.Tree, maybe_placeholders=True)
    table.parser_conf.callbacks.update(builder.create_callback(_Builders()))
    table.lexer = Lexer(table.lexer_conf)
    return table
