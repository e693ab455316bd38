"""Numbers, and vectors and tensors of them, as values."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import Attribute, Effect, Type
from pyopt.ir.attribute_kinds import attribute_kind
from pyopt.ir.attributes import (
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    spell_integer,
    type_of,
)
from pyopt.ir.elements import DenseElementsAttr, ElementsAttr, scalar_type
from pyopt.ir.fields import Property, Result
from pyopt.ir.type_rules import derived
from pyopt.ir.types import (
    FloatType,
    IntegerType,
    NoneType,
    RankedType,
    VectorType,
    element_type,
    i1,
    index,
)
from pyopt.syntax import CustomOp

_NUMERIC = IntegerAttr | FloatAttr | ElementsAttr
_TYPED = attribute_kind(
    Attribute,
    "TypedAttr instance",
    lambda found: isinstance(found, _NUMERIC | StringAttr | OpaqueAttr),
)


def number_attribute(number: int | float, type: Type) -> Attribute:
    """The number as a scalar of this type, or as a splat if the type is shaped."""
    element = scalar_type(element_type(type))
    scalar = (
        FloatAttr.of(number, element)
        if isinstance(element, FloatType)
        else IntegerAttr.of(int(number), element)
    )
    return DenseElementsAttr.splat(type, scalar) if isinstance(type, RankedType) else scalar


def _value_type(value: Attribute) -> Type:
    return type_of(value) or NoneType()


def _has_signedness(type: Type) -> bool:
    return isinstance(type, IntegerType) and bool(type.signedness)


def _is_a_number(op: "Constant") -> None:
    value, type = op.value, op.result.type
    if _has_signedness(type):
        raise op.error("integer return type must be signless")
    if not isinstance(value, _NUMERIC):
        raise op.error("value must be an integer, float, or elements attribute")
    is_splat = isinstance(value, ElementsAttr) and value.is_splat
    if isinstance(type, VectorType) and type.scalable and not is_splat:
        raise op.error(
            "intializing scalable vectors with elements attribute is not supported "  # sic
            "unless it's a vector splat"
        )


class Constant(CustomOp, name="arith.constant"):
    """A number, or a vector or tensor of numbers."""

    syntax = "attr-dict $value"
    effects = Effect.NONE
    traits = (
        derived("all of {value, result} have same type", result=_value_type),
        _is_a_number,
    )

    value = Property(_TYPED)
    result = Result()

    @classmethod
    def of(cls, number: int | float, type: Type = index) -> Self:
        return cls.create(number_attribute(number, type))

    @property
    def constant_value(self) -> Attribute:
        return self.properties["value"]

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> Self | None:
        fits = isinstance(value, _NUMERIC) and value.type is type and not _has_signedness(type)
        return cls.create(value) if fits else None

    def result_names(self) -> Sequence[str]:
        if not isinstance(value := self.value, IntegerAttr):
            return ("cst",)
        if value.type is i1:
            return ("true" if value.value else "false",)
        name = "c" + spell_integer(value.value)
        return (name if value.type is index else f"{name}_{value.type}",)
