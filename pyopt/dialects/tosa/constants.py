"""Constant tensors and shapes."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.tosa.shapes import known_shape
from pyopt.dialects.tosa.types import NUMBERS, SHAPE, ShapeType, fits_element, length_of
from pyopt.ir import Attribute, Effect, Operation, Type
from pyopt.ir.attribute_kinds import attribute_kind
from pyopt.ir.elements import DenseElementsAttr, ElementsAttr
from pyopt.ir.fields import Property, Result
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import TensorType, element_type, index
from pyopt.syntax import CustomOp

_INDICES = attribute_kind(
    DenseElementsAttr, "index elements attribute", lambda found: found.type.element is index
)


class Const(Operation, name="tosa.const"):
    """A constant tensor."""

    effects = Effect.NONE
    traits = (by_default(result=lambda values: values.type),)

    values = Property(attribute_kind(ElementsAttr, "constant vector/tensor attribute"))
    result = Result(NUMBERS)

    @property
    def constant_value(self) -> Attribute | None:
        return self.properties.get("values")  # a user's verifier may ask before this op's has run

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> "Const | ConstShape | None":  # type: ignore[override]
        if isinstance(type, ShapeType):
            return ConstShape.build(values=value, result=type)
        if not isinstance(value, ElementsAttr) or not NUMBERS.accepts(type):
            return None
        given, element = value.type, element_type(type)
        fits = given.with_element(element) is type and fits_element(given.element, element)
        return cls.build(values=value, result=type) if fits else None

    def verify_self(self) -> None:
        given, type = self.values.type, self.result.type
        if not isinstance(given, TensorType) or known_shape(self.result) != given.shape:
            raise self.error("failed to verify that all of {values, output} have same shape")
        if not fits_element(given.element, element_type(type)):
            raise self.error("expected same attr/result element types")


class ConstShape(CustomOp, name="tosa.const_shape"):
    """A constant list of sizes, offsets or factors."""

    syntax = "operands attr-dict `:` functional-type(operands, results)"
    effects = Effect.NONE

    values = Property(_INDICES)
    result = Result(SHAPE)

    @classmethod
    def of(cls, numbers: Sequence[int]) -> Self:
        values = DenseElementsAttr.from_numbers(TensorType((len(numbers),), index), numbers)
        return cls.build(values=values, result=ShapeType(len(numbers)))

    @property
    def constant_value(self) -> Attribute | None:
        return self.properties.get("values")  # a user's verifier may ask before this op's has run

    def verify_self(self) -> None:
        if self.values.type.rank != 1:
            raise self.error("expect elements in attribute values with rank 1")
        count, rank = self.values.type.size, length_of(self.result)
        if count != rank and (count, rank) != (1, 0):
            raise self.error(
                f"expect number of elements in attribute values ({count}) to be equal to "
                f"the rank ({rank}) for the result shape type"
            )
