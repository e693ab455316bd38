"""A value's sizes as a constant, as a shape and as a tensor."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import DYNAMIC, Attribute, Effect, Type
from pyopt.ir.constraints import INDEX, SHAPED, TypeConstraint, attribute_kind, shaped_of
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.type_rules import inference_error
from pyopt.ir.types import (
    AnyTensorType,
    OpaqueType,
    RankedType,
    TensorType,
    compatible_shapes,
    index,
)
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef

_SHAPE = OpaqueType("shape", "shape")
_VALUE_SHAPE = OpaqueType("shape", "value_shape")

_SHAPE_OR_EXTENTS = TypeConstraint(
    "shape or extent tensor",
    lambda type: (
        type is _SHAPE
        or (isinstance(type, TensorType) and type.rank == 1 and type.element is index)
    ),
)


_EXTENTS = attribute_kind(
    DenseElementsAttr, "index elements attribute", lambda found: found.type.element is index
)


class ConstShape(CustomOp, name="shape.const_shape"):
    """`%r = op [2, 3] : type`, which is what the shape of a static type becomes."""

    form = "_CONST_SHAPE"
    effects = Effect.NONE

    shape = Property(_EXTENTS)
    result = Result(_SHAPE_OR_EXTENTS)

    @classmethod
    def create(cls, sizes: Sequence[int], type: Type, attributes: Attributes = None) -> Self:
        extents = DenseElementsAttr.from_numbers(TensorType((len(sizes),), index), sizes)
        return cls.build(attributes, shape=extents, result=type)

    @property
    def constant_value(self) -> Attribute:
        return self.shape

    @classmethod
    def parse(cls, reader: Reader, attributes: Attributes, sizes: list[int], type: Type) -> Self:
        return cls.create(sizes, type, attributes)

    def print(self, p: Printer) -> str:
        sizes = [*self.shape.numbers()] * (self.shape.type.size if self.shape.is_splat else 1)
        return f" {p.attributes(self)}[{p.mixed(sizes)}] : {p[self.result.type]}"

    def verify_self(self) -> None:
        _verify_result(self, self.shape.type.size)


def _verify_result(op: CustomOp, rank: int) -> None:
    inferred, result = TensorType((rank,), index), op.result.type
    if result is not _SHAPE and not compatible_shapes(inferred, result):
        raise inference_error(op, [inferred])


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

    def verify_self(self) -> None:
        source = self.source.type
        if source is _VALUE_SHAPE and self.result.type is not _SHAPE:
            raise self.error(
                "if at least one of the operands can hold error values then the result must be "
                "of type `shape` to propagate them"
            )
        _verify_result(self, source.rank if isinstance(source, RankedType) else DYNAMIC)


class ToExtentTensor(_Query, name="shape.to_extent_tensor"):
    source = Operand(_SHAPE_OR_EXTENTS)
    result = Result(shaped_of(AnyTensorType, "tensor", INDEX))
