"""A value's sizes as a constant, as a shape and as a tensor."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import DYNAMIC, Attribute, Effect, Type
from pyopt.ir.attribute_kinds import attribute_kind
from pyopt.ir.constraints import INDEX, SHAPED, TypeConstraint, shaped_of
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.type_rules import inference_error
from pyopt.ir.types import AnyTensorType, RankedType, TensorType, compatible_shapes, index
from pyopt.syntax import Attributes, CustomOp, DialectType, Notation, Printer, Reader


class ShapeType(DialectType, name="shape.shape"):
    pass


class ValueShapeType(DialectType, name="shape.value_shape"):
    pass


class SizeType(DialectType, name="shape.size"):
    pass


class WitnessType(DialectType, name="shape.witness"):
    pass


_SHAPE, _VALUE_SHAPE = ShapeType(), ValueShapeType()

_SHAPE_OR_EXTENTS = TypeConstraint(
    "shape or extent tensor",
    lambda type: (
        type is _SHAPE
        or (isinstance(type, TensorType) and type.rank == 1 and type.element is index)
    ),
)


_EXTENTS = attribute_kind(
    DenseElementsAttr,
    "index elements attribute",
    lambda found: found.type.element is index and found.is_listable,
)


def _extents(sizes: Sequence[int]) -> DenseElementsAttr:
    return DenseElementsAttr.from_numbers(TensorType((len(sizes),), index), sizes)


class Extents(Notation):
    rule = "integers"

    def read(self, reader: Reader, sizes: list[int]) -> DenseElementsAttr:
        return _extents(sizes)

    def write(self, p: Printer, shape: DenseElementsAttr) -> str:
        return str([*shape.listed()])


class ConstShape(CustomOp, name="shape.const_shape"):
    """A constant list of sizes."""

    syntax = "` ` attr-dict `` custom<Extents>($shape) `:` type($result)"
    notations = (Extents,)
    effects = Effect.NONE

    shape = Property(_EXTENTS)
    result = Result(_SHAPE_OR_EXTENTS)

    @classmethod
    def create(cls, sizes: Sequence[int], type: Type, attributes: Attributes = None) -> Self:
        return cls.build(attributes, shape=_extents(sizes), result=type)

    @property
    def constant_value(self) -> Attribute:
        return self.shape

    def verify_self(self) -> None:
        _verify_result(self, self.shape.type.size)


def _verify_result(op: CustomOp, rank: int) -> None:
    inferred, result = TensorType((rank,), index), op.result.type
    if result is not _SHAPE and not compatible_shapes(inferred, result):
        raise inference_error(op, [inferred])


class _Query(CustomOp):
    syntax = "$source attr-dict `:` type($source) `->` type($result)"
    effects = Effect.NONE

    source = Operand()


class ShapeOf(_Query, name="shape.shape_of"):
    """The sizes of a shaped value."""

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
    """A shape as a tensor of indices."""

    source = Operand(_SHAPE_OR_EXTENTS)
    result = Result(shaped_of(AnyTensorType, "tensor", INDEX))
