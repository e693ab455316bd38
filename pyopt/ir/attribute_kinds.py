"""What a property may hold. Descriptions are upstream's, because users' tests match them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from pyopt.ir.affine import AffineMap
from pyopt.ir.attributes import (
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from pyopt.ir.enums import EnumAttr, Enumeration
from pyopt.ir.types import (
    FunctionType,
    IntegerOrIndexType,
    IntegerType,
    i1,
    i32,
    i64,
)

T = TypeVar("T")


class AttributeKind(NamedTuple, Generic[T]):
    """The attributes that a property accepts, and the way to and from a Python value."""

    description: str
    accepts: Callable[[Any], bool]
    unwrap: Callable[[Any], T]
    wrap: Callable[[T], Attribute]
    stores: Callable[[Any], bool] | None = None  # a wider test, if reading is less strict
    # How a format writes it: as any attribute, by a name in `notations.BY_NAME`, or as a case.
    notation: str | Sequence[str] | Enumeration = "attribute"

    def can_store(self, found: Attribute) -> bool:
        """Whether `<{...}>` may give it. If it is not also accepted, the verifier says so."""
        return (self.stores or self.accepts)(found)

    def called(self, description: str) -> AttributeKind[T]:
        return self._replace(description=description)

    def where(self, clause: str, holds: Callable[[T], bool]) -> AttributeKind[T]:
        """Narrowed by a condition, such as "whose minimum value is 0"."""
        return self._replace(
            description=f"{self.description} {clause}",
            accepts=lambda found: self.accepts(found) and holds(self.unwrap(found)),
            stores=self.can_store,
        )


A = TypeVar("A", bound=Attribute)


def attribute_kind(
    kind: type[A], description: str, only: Callable[[A], bool] | None = None
) -> AttributeKind[A]:
    """Attributes of one class, or `only` some of those, seen as they are."""
    return AttributeKind(
        description,
        lambda found: isinstance(found, kind) and (only is None or only(found)),
        lambda found: found,
        lambda found: found,
    )


def integer_kind(type: IntegerOrIndexType, description: str = "") -> AttributeKind[int]:
    return AttributeKind(
        description or f"{type.width}-bit signless integer attribute",
        lambda found: isinstance(found, IntegerAttr) and found.type is type,
        attrgetter("value"),
        lambda value: IntegerAttr.of(value, type),
        lambda found: isinstance(found, IntegerAttr),
        "integer",
    )


def numbered_cases(
    cases: Sequence[str], type: IntegerType = i64, description: str = ""
) -> AttributeKind[str]:
    """A choice that is stored as its position among the cases."""
    number = integer_kind(type)
    positions = ", ".join(map(str, range(len(cases))))
    return AttributeKind(
        description or f"allowed {type.width}-bit signless integer cases: {positions}",
        lambda found: number.accepts(found) and 0 <= found.value < len(cases),
        lambda found: cases[found.value],
        lambda case: number.wrap(cases.index(case)),
        notation=tuple(cases),
    )


def enum_kind(enumeration: Enumeration, description: str) -> AttributeKind[EnumAttr]:
    kind = attribute_kind(EnumAttr, description, lambda found: found.enumeration is enumeration)
    return kind._replace(notation=enumeration)


def case_kind(enumeration: Enumeration) -> AttributeKind[str]:
    """One case of an enumeration, seen as its word."""
    positions = ", ".join(map(str, range(len(enumeration.cases))))
    kind = enum_kind(enumeration, f"allowed 32-bit signless integer cases: {positions}")
    return AttributeKind(
        kind.description, kind.accepts, attrgetter("value"), enumeration, notation=enumeration
    )


def dense_array_kind(element: IntegerType) -> AttributeKind[Sequence[int]]:
    return AttributeKind(
        f"{element} dense array attribute",
        lambda found: isinstance(found, DenseArrayAttr) and found.element is element,
        attrgetter("values"),
        lambda values: DenseArrayAttr(
            tuple(values if element is i64 else map(element.wrap, values)), element
        ),
        notation="integers",
    )


def array_of(item: AttributeKind[T], description: str) -> AttributeKind[Sequence[T]]:
    return AttributeKind(
        description,
        lru_cache(256)(
            lambda found: isinstance(found, ArrayAttr) and all(map(item.accepts, found.items))
        ),
        lru_cache(256)(lambda found: tuple(map(item.unwrap, found.items))),
        lambda values: ArrayAttr(tuple(map(item.wrap, values))),
        lambda found: isinstance(found, ArrayAttr),
    )


def type_kind(kind: type[T], description: str) -> AttributeKind[T]:
    return AttributeKind(
        description,
        lambda found: isinstance(found, TypeAttr) and isinstance(found.value, kind),
        attrgetter("value"),
        TypeAttr,
        lambda found: isinstance(found, TypeAttr),
        "type",
    )


ANY_ATTRIBUTE = attribute_kind(Attribute, "any attribute")
AFFINE_MAP = attribute_kind(AffineMap, "AffineMap attribute")
DICTIONARY = attribute_kind(DictionaryAttr, "dictionary of named attribute values")
I32 = integer_kind(i32)
I64 = integer_kind(i64)
I32_ARRAY = dense_array_kind(i32)
I64_ARRAY = dense_array_kind(i64)
FUNCTION_TYPE = type_kind(FunctionType, "type attribute of function type")
UNIT_KIND = AttributeKind[bool]("unit attribute", lambda found: found is UNIT, bool, lambda _: UNIT)
BOOL = AttributeKind[bool](
    "bool attribute",
    integer_kind(i1).accepts,
    lambda found: bool(found.value),
    lambda value: IntegerAttr(int(value), i1),
    notation="boolean",
)
STRING = AttributeKind[str](
    "string attribute",
    lambda found: isinstance(found, StringAttr),
    attrgetter("value"),
    StringAttr,
    notation="string",
)
SYMBOL_NAME = AttributeKind[str](
    "flat symbol reference attribute",
    lambda found: isinstance(found, SymbolRefAttr) and not found.nested,
    attrgetter("root"),
    SymbolRefAttr,
    notation="symbol",
)
