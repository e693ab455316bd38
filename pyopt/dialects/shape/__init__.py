"""The ops of the shape dialect that give a value's sizes as a tensor."""

from typing import Self

from pyopt.ir import DYNAMIC, Effect, Type
from pyopt.ir.constraints import INDEX, SHAPED, TypeConstraint, shaped_of
from pyopt.ir.fields import Operand, Result
from pyopt.ir.types import (
    AnyTensorType,
    OpaqueType,
    RankedType,
    TensorType,
    compatible_shapes,
    index,
)
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef

__all__ = ["ShapeOf", "ToExtentTensor"]

_SHAPE = OpaqueType("shape", "shape")
_VALUE_SHAPE = OpaqueType("shape", "value_shape")

_SHAPE_OR_EXTENTS = TypeConstraint(
    "shape or extent tensor",
    lambda type: (
        type is _SHAPE
        or (isinstance(type, TensorType) and type.rank == 1 and type.element is index)
    ),
)


class _Query(CustomOp):
    """`%r = op %source : type -> type`"""

    form = "_SHAPE_QUERY"
    effects = Effect.NONE

    source = Operand()

    @classmethod
    def parse(
        cls, reader: Reader, source: ValueRef, attributes: Attributes, type: Type, result: Type
    ) -> Self:
        return cls([reader.value(source, type)], [result], attributes)

    def print(self, p: Printer) -> str:
        types = f"{p[self.source.type]} -> {p[self.result.type]}"
        return f" {p[self.source]}{p.attributes(self)} : {types}"


class ShapeOf(_Query, name="shape.shape_of"):
    source = Operand(SHAPED | TypeConstraint("", lambda type: type is _VALUE_SHAPE))
    result = Result(_SHAPE_OR_EXTENTS)

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if result is _SHAPE:
            return
        if source is _VALUE_SHAPE:
            raise self.error(
                "if at least one of the operands can hold error values then the result must be "
                "of type `shape` to propagate them"
            )
        inferred = TensorType((source.rank if isinstance(source, RankedType) else DYNAMIC,), index)
        if not compatible_shapes(inferred, result):
            raise self.error(
                f"inferred type(s) '{inferred}' are incompatible with return type(s) of "
                f"operation '{result}'"
            )


class ToExtentTensor(_Query, name="shape.to_extent_tensor"):
    source = Operand(_SHAPE_OR_EXTENTS)
    result = Result(shaped_of(AnyTensorType, "tensor", INDEX))
