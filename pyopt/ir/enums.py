"""Attributes that choose among named cases, such as `#linalg.iterator_type<parallel>`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.ir.attributes import Attribute
from pyopt.ir.spelling import Speller


class Enumeration:
    """The cases of the attribute `#name<case>`. Creating one makes it readable."""

    known: dict[str, Enumeration] = {}  # noqa: RUF012

    def __init__(self, name: str, cases: Sequence[str], upstream_name: str = "") -> None:
        self.name = name
        self.cases = cases
        self.upstream_name = upstream_name or name  # what diagnostics call it
        Enumeration.known[name] = self

    def __call__(self, *words: str) -> EnumAttr:
        """The attribute for one case. Raises ValueError for anything else."""
        if len(words) != 1 or words[0] not in self.cases:
            raise ValueError(f"expected {self.upstream_name} to be one of: {', '.join(self.cases)}")
        return EnumAttr(self, words)

    def spell(self, words: tuple[str, ...]) -> str:
        return words[0]


class FlagSet(Enumeration):
    """An enumeration of which any subset may be chosen: `#arith.overflow<nsw, nuw>`."""

    def __init__(
        self, name: str, cases: Sequence[str], upstream_name: str, separator: str, all: str = ""
    ) -> None:
        super().__init__(name, cases, upstream_name)
        self.separator = separator
        self.all = all  # the word for every flag at once, if there is one

    def __call__(self, *words: str) -> EnumAttr:
        allowed = ["none", *self.cases, *filter(None, [self.all])]
        if not set(words) <= set(allowed):
            raise ValueError(f"expected {self.upstream_name} to be one of: {', '.join(allowed)}")
        return EnumAttr(self, tuple(c for c in self.cases if c in words or self.all in words))

    def common(self, attributes: Iterable[EnumAttr]) -> EnumAttr:
        """The flags that every one of the attributes has."""
        return self(*set(self.cases).intersection(*(each.words for each in attributes)))

    def spell(self, words: tuple[str, ...]) -> str:
        if self.all and len(words) == len(self.cases):
            return self.all
        return self.separator.join(words) or "none"


class EnumAttr(Attribute):
    enumeration: Enumeration
    words: tuple[str, ...]

    @property
    def value(self) -> str:
        """What stands between the angle brackets."""
        return self.enumeration.spell(self.words)

    def spell(self, p: Speller) -> str:
        return f"#{self.enumeration.name}<{self.value}>"
