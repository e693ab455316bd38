"""The builtin attributes, apart from shaped constants (`elements`) and affine ones (`affine`)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Final

from pyopt.ir.float_text import float_text
from pyopt.ir.floats import Real
from pyopt.ir.limits import MAX_LITERAL_DIGITS
from pyopt.ir.spelling import Spelled, Speller, name_or_quoted, quoted
from pyopt.ir.types import (
    FloatType,
    IntegerOrIndexType,
    NumberType,
    Type,
    f64,
    i1,
    i64,
    index,
    spell_dialect_symbol,
    spell_size,
)

_WIDEST_DECIMAL = (MAX_LITERAL_DIGITS - 1) * 332 // 100  # in bits, of which a digit holds 3.32


class Attribute(Spelled):
    """A compile-time value. Attributes are interned, like types."""


class UnitAttr(Attribute):
    def spell(self, p: Speller) -> str:
        return "unit"


class IntegerAttr(Attribute):
    value: int  # as `type.wrap` gives it; `IntegerAttr.of` sees to that
    type: IntegerOrIndexType

    @staticmethod
    def of(value: int, type: IntegerOrIndexType = index) -> IntegerAttr:
        return IntegerAttr(type.wrap(value), type)

    def spell(self, p: Speller) -> str:
        text = spell_number(self.value, self.type)
        return text if self.type is i1 else f"{text} : {p[self.type]}"

    def spell_short(self, p: Speller) -> str:
        return str(self.value) if self.type is i64 else p[self]


class FloatAttr(Attribute):
    bits: int  # not a Python float, which would confuse 0.0 with -0.0 and NaN with itself
    type: FloatType

    @staticmethod
    def of(value: Real, type: FloatType) -> FloatAttr:
        return FloatAttr(type.format.encode(value), type)

    @property
    def value(self) -> float:
        return self.type.format.decode(self.bits)

    def spell(self, p: Speller) -> str:
        return f"{spell_number(self.bits, self.type)} : {p[self.type]}"

    def spell_short(self, p: Speller) -> str:
        text = spell_number(self.bits, self.type)
        return text if self.type is f64 and "x" not in text else p[self]


class StringAttr(Attribute):
    value: str  # bytes that are not UTF-8 appear as lone surrogates
    type: Type | None = None

    def spell(self, p: Speller) -> str:
        return quoted(self.value) + _spell_optional_type(p, self.type)


class TypeAttr(Attribute):
    value: Type

    def spell(self, p: Speller) -> str:
        return p[self.value]


class SymbolRefAttr(Attribute):
    root: str
    nested: tuple[str, ...] = ()

    def spell(self, p: Speller) -> str:
        return "::".join(map(spell_symbol, (self.root, *self.nested)))


class ArrayAttr(Attribute):
    items: tuple[Attribute, ...]

    def spell(self, p: Speller) -> str:
        return f"[{', '.join([item.spell_short(p) for item in self.items])}]"


class DictionaryAttr(Attribute):
    items: tuple[tuple[str, Attribute], ...]  # sorted by name; `DictionaryAttr.of` sees to that

    @staticmethod
    def of(entries: Mapping[str, Attribute]) -> DictionaryAttr:
        return DictionaryAttr(tuple(sorted(entries.items())))

    @cached_property
    def entries(self) -> Mapping[str, Attribute]:
        return MappingProxyType(dict(self.items))

    def spell(self, p: Speller) -> str:
        return spell_dictionary(p, self.items)


class DenseArrayAttr(Attribute):
    """`array<i64: 1, 2>`. Floats are held as their bits."""

    values: tuple[int, ...]
    element: NumberType = i64

    def spell(self, p: Speller) -> str:
        values = ", ".join([spell_number(value, self.element) for value in self.values])
        return f"array<{p[self.element]}{': ' if values else ''}{values}>"


class StridedLayoutAttr(Attribute):
    strides: tuple[int, ...]
    offset: int = 0

    @property
    def is_identity(self) -> bool:
        return self.strides == (1,) and not self.offset

    def spell(self, p: Speller) -> str:
        offset = f", offset: {spell_size(self.offset)}" if self.offset else ""
        return f"strided<[{', '.join(map(spell_size, self.strides))}]{offset}>"


class DistinctAttr(Attribute):
    """`distinct[0]<...>`: equal to itself alone, whatever it holds."""

    identity: object
    value: Attribute

    def __post_init__(self) -> None:
        if self.value is not UNIT:
            vars(self)["alias_prefix"] = "#distinct"

    def spell(self, p: Speller) -> str:
        return f"distinct[{p.number_distinct(self)}]<{'' if self.value is UNIT else p[self.value]}>"


class OpaqueAttr(Attribute):
    """An attribute of another dialect, kept as it was written: `#dialect.body`."""

    dialect: str
    body: str
    type: Type | None = None

    def spell(self, p: Speller) -> str:
        symbol = spell_dialect_symbol(self.dialect, self.body)
        return f"#{symbol}{_spell_optional_type(p, self.type)}"


UNIT: Final = UnitAttr()
FALSE: Final = IntegerAttr(0, i1)
TRUE: Final = IntegerAttr(1, i1)


def type_of(attribute: Attribute) -> Type | None:
    """The type of a value that the attribute could be, if it has one."""
    return getattr(attribute, "type", None)


def spell_number(value: int, type: NumberType) -> str:
    """An integer, or the bits of a float, without its type."""
    if isinstance(type, FloatType):
        return float_text(value, type.format)
    if type is i1:
        return "true" if value else "false"
    return spell_integer(value)


def spell_integer(value: int) -> str:
    """In decimal, unless that would be too long to be read again."""
    return str(value) if value.bit_length() <= _WIDEST_DECIMAL else f"{value:#x}"


def spell_symbol(name: str) -> str:
    return "@" + name_or_quoted(name)


def spell_dictionary(p: Speller, items: Iterable[tuple[str, Attribute]]) -> str:
    entries = [name_or_quoted(k) + ("" if v is UNIT else f" = {p[v]}") for k, v in items]
    return f"{{{', '.join(entries)}}}"


def _spell_optional_type(p: Speller, type: Type | None) -> str:
    return "" if type is None else f" : {p[type]}"
