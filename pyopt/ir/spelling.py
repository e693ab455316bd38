"""What types and attributes need in order to write themselves as text."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

from pyopt.ir.interning import Interned

_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_NEEDS_ESCAPE = re.compile(rb"[^ !#-\[\]-~]")


class Spelled(Interned):
    """A type or an attribute."""

    alias_prefix: ClassVar[str] = ""  # "#map" makes a printer call these #map, #map1, ...

    def spell(self, p: "Speller") -> str:
        """The text in full. Parts are written as `p[part]`, which may give an alias."""
        raise NotImplementedError

    def spell_short(self, p: "Speller") -> str:
        """The text without a type that the reader would assume, as in `[1, 2.0]`."""
        return p[self]

    def __str__(self) -> str:
        return self.spell(Speller())

    def __repr__(self) -> str:
        return str(self)


class Speller(dict[Any, str]):
    """`p[item]` is the text of a type or attribute, worked out once."""

    hex_above: int | None = 100  # element count past which constants are written in hex
    elide_above: int | None = None  # element count past which they are left out

    def __missing__(self, item: Spelled) -> str:
        text = self[item] = item.spell(self)
        return text

    def join(self, items: Iterable[Any]) -> str:
        """The items' texts, separated by commas."""
        return ", ".join(map(self.__getitem__, items))

    def number_distinct(self, item: Spelled) -> int:
        """Distinct attributes are numbered in the order in which they are first written."""
        numbers: dict[Spelled, int] = vars(self).setdefault("distinct_numbers", {})
        return numbers.setdefault(item, len(numbers))


def quoted(text: str) -> str:
    """A string literal: printable ASCII stays, and every other byte becomes `\\XX`."""
    escaped = _NEEDS_ESCAPE.sub(
        lambda match: rb"\\" if match[0] == b"\\" else b"\\%02X" % match[0][0],
        text.encode(errors="surrogateescape"),
    )
    return f'"{escaped.decode()}"'


def name_or_quoted(text: str) -> str:
    return text if _BARE_NAME.fullmatch(text) else quoted(text)
