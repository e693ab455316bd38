"""Casts of a tensor's shape, and of its elements' bits."""

from pyopt.dialects import shaped
from pyopt.ir import Type
from pyopt.ir.constraints import FLOAT, INTEGER, TENSOR, shaped_of
from pyopt.ir.fields import Operand, Result
from pyopt.ir.types import AnyTensorType, FloatType, IntegerType, compatible_shapes, element_type

_NUMBERS = shaped_of(
    AnyTensorType,
    "tensor",
    (INTEGER | FLOAT).called(
        "signless integer or unsigned integer or signed integer or floating-point"
    ),
)


class Cast(shaped.Cast, name="tensor.cast"):
    """The same tensor, under a type that says more or less about its shape."""

    source = Operand(TENSOR)
    result = Result(TENSOR)

    @staticmethod
    def can_convert(source: Type, result: Type) -> bool:
        return element_type(source) is element_type(result) and compatible_shapes(source, result)


class Bitcast(shaped.Conversion, name="tensor.bitcast"):
    """The same bits, as elements of another type of the same width."""

    source = Operand(_NUMBERS)
    result = Result(_NUMBERS)

    @staticmethod
    def can_convert(source: Type, result: Type) -> bool:
        old, new = element_type(source), element_type(result)
        assert isinstance(old, IntegerType | FloatType) and isinstance(new, IntegerType | FloatType)
        return old.width == new.width and compatible_shapes(source, result)
