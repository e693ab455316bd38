"""The grammar's rules as the parser's table holds them, and how their children reach a builder.

Lark's own `Rule` hashes and compares in Python, and its callbacks sort out punctuation and
placeholders anew at every reduction. Settling both once, in the cached table, is a third faster.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from lark.grammar import Rule

Build = Callable[..., Any]
Callback = Callable[[list[Any]], Any]

_ABSENT = -1  # callbacks append a None to the children, for an `[x]` that is not there


class Symbol:
    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Production:
    """Stands in for a `Rule`: Lark's parser asks only for `expansion` and `origin.name`."""

    __slots__ = ("children", "expansion", "is_transparent", "name", "origin", "spliced")

    def __init__(self, rule: Rule) -> None:
        self.origin = Symbol(f"{rule.origin.name}")
        self.expansion = tuple(f"{symbol.name}" for symbol in rule.expansion)
        self.name = f"{rule.alias or rule.options.template_source or rule.origin.name}"
        self.children = tuple(_kept_children(rule))
        # The helper rules behind `x*` and `x+` give lists, whose items are the real children.
        self.spliced = frozenset(
            position
            for position, symbol in enumerate(rule.expansion)
            if not symbol.is_term and symbol.name.startswith("_")
        )
        self.is_transparent = rule.options.expand1 and not rule.alias and len(self.children) == 1

    def callback(self, find: Callable[[str], Build], context: Callable[[], object]) -> Callback:
        """Calls `find(name)(context(), *children)` with the children that the grammar keeps."""
        children = self.children
        if self.name.startswith("_"):
            return self._gather
        if self.is_transparent and not self.spliced:
            return (lambda parts: None) if _ABSENT in children else itemgetter(*children)
        build = find(self.name)
        if self.spliced:
            return lambda parts: build(context(), *self._gather(parts))
        if children == tuple(range(len(self.expansion))):
            return lambda parts: build(context(), *parts)
        pick = itemgetter(*children) if len(children) > 1 else _picker(children)

        def reduce(parts: list[Any]) -> Any:
            parts.append(None)
            return build(context(), *pick(parts))

        return reduce

    def _gather(self, parts: list[Any]) -> list[Any]:
        parts.append(None)
        gathered: list[Any] = []
        for position in self.children:
            if position not in self.spliced:
                gathered.append(parts[position])
            elif gathered:
                gathered += parts[position]
            else:
                gathered = parts[position]  # not copied, so that a long repetition stays linear
        return gathered


def _kept_children(rule: Rule) -> Iterator[int]:
    symbols = iter(enumerate(rule.expansion))
    for is_absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            yield _ABSENT
            continue
        position, symbol = next(symbols)
        if rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False):
            yield position


def _picker(few: Sequence[int]) -> Callback:
    """As `itemgetter`, which gives no sequence for fewer than two positions."""
    return itemgetter(slice(few[0], few[0] + 1 or None) if few else slice(0))
