"""Conversions from one element type to another."""

from pyopt.dialects.arith.families import FLOAT_LIKE, INTEGER_LIKE, Computation
from pyopt.dialects.arith.options import (
    FAST_MATH_CLAUSE,
    FAST_MATH_FLAGS,
    OVERFLOW,
    OVERFLOW_CLAUSE,
    OVERFLOW_FLAGS,
    ROUNDING_MODE,
)
from pyopt.ir import Operation
from pyopt.ir.constraints import FLOAT, INDEX, SIGNLESS_INTEGER, shaped_of
from pyopt.ir.elements import scalar_type
from pyopt.ir.fields import Operand, OptionalProperty, Property, Result
from pyopt.ir.traits import cast_error, elementwise, holds, same_operands_and_result_shape
from pyopt.ir.types import (
    MemRefType,
    NumberType,
    TensorType,
    UnrankedTensorType,
    element_type,
    encoding_of,
    index,
)

_FIXED_WIDTH = SIGNLESS_INTEGER.like("signless-fixed-width-integer-like")
_INDEX_CASTABLE = (INTEGER_LIKE | shaped_of(MemRefType, "", SIGNLESS_INTEGER | INDEX)).called(
    "signless-integer-like or memref of signless-integer"
)
_BIT_CASTABLE = (
    _FIXED_WIDTH | FLOAT_LIKE | shaped_of(MemRefType, "", SIGNLESS_INTEGER | FLOAT)
).called("signless-integer-or-float-like or memref of signless-integer or float")


def _keeps_tensor_dimensions(op: Operation) -> bool:
    """An unranked tensor has none to keep."""
    types = op.operands[0].type, op.result.type
    if any(isinstance(type, UnrankedTensorType) for type in types):
        return False
    return len({type.shape if isinstance(type, TensorType) else () for type in types}) == 1


same_tensor_dimensions = holds(
    "input and output have the same tensor dimensions", _keeps_tensor_dimensions
)


def _elements_are_convertible(op: "Cast") -> None:
    encodings = {encoding_of(value.type) for value in (op.source, op.result)}
    if len(encodings) > 1 or not op.converts(op.source_element, op.result_element):
        raise cast_error(op)


class Cast(Computation):
    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    traits = (
        same_tensor_dimensions,
        same_operands_and_result_shape,
        _elements_are_convertible,
        elementwise,
    )

    source = Operand()

    @staticmethod
    def converts(source: NumberType, result: NumberType) -> bool:
        """Whether the op can go from one to the other, given that each is of the right kind."""
        return True

    @property
    def source_element(self) -> NumberType:
        return scalar_type(element_type(self.source.type))

    @property
    def result_element(self) -> NumberType:
        return scalar_type(element_type(self.result.type))


class Widening(Cast):
    @staticmethod
    def converts(source: NumberType, result: NumberType) -> bool:
        return source.width < result.width


class Narrowing(Cast):
    @staticmethod
    def converts(source: NumberType, result: NumberType) -> bool:
        return source.width > result.width


class Extension(Widening):
    source = Operand(_FIXED_WIDTH)
    result = Result(_FIXED_WIDTH)


class ExtUI(Extension, name="arith.extui"):
    """Widens an integer, filling with zeros."""


class ExtSI(Extension, name="arith.extsi"):
    """Widens an integer, filling with its sign bit."""


class TruncI(Narrowing, name="arith.trunci"):
    """Narrows an integer to its low bits."""

    syntax = f"$source {OVERFLOW_CLAUSE} attr-dict `:` type($source) `to` type($result)"

    overflow = Property(OVERFLOW_FLAGS, "overflowFlags", default=OVERFLOW())
    source = Operand(_FIXED_WIDTH)
    result = Result(_FIXED_WIDTH)


class ExtF(Widening, name="arith.extf"):
    """Converts a float to a wider format."""

    syntax = f"$source {FAST_MATH_CLAUSE} attr-dict `:` type($source) `to` type($result)"

    fastmath = OptionalProperty(FAST_MATH_FLAGS)
    source = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class TruncF(Narrowing, name="arith.truncf"):
    """Rounds a float to a narrower format."""

    syntax = f"""
        $source ($rounding_mode^)? {FAST_MATH_CLAUSE} attr-dict `:` type($source) `to` type($result)
    """

    rounding_mode = OptionalProperty(ROUNDING_MODE, "roundingmode")
    fastmath = OptionalProperty(FAST_MATH_FLAGS)
    source = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class IntegerToFloat(Cast):
    source = Operand(_FIXED_WIDTH)
    result = Result(FLOAT_LIKE)


class UIToFP(IntegerToFloat, name="arith.uitofp"):
    """Converts an unsigned integer to a float."""


class SIToFP(IntegerToFloat, name="arith.sitofp"):
    """Converts a signed integer to a float."""


class FloatToInteger(Cast):
    """Rounds toward zero."""

    source = Operand(FLOAT_LIKE)
    result = Result(_FIXED_WIDTH)


class FPToUI(FloatToInteger, name="arith.fptoui"):
    """Converts a float to an unsigned integer, rounding toward zero."""


class FPToSI(FloatToInteger, name="arith.fptosi"):
    """Converts a float to a signed integer, rounding toward zero."""


class IndexConversion(Cast):
    source = Operand(_INDEX_CASTABLE)
    result = Result(_INDEX_CASTABLE)

    @staticmethod
    def converts(source: NumberType, result: NumberType) -> bool:
        return (source is index) != (result is index)


class IndexCast(IndexConversion, name="arith.index_cast"):
    """Converts between an index and a signed integer."""


class IndexCastUI(IndexConversion, name="arith.index_castui"):
    """Converts between an index and an unsigned integer."""


class Bitcast(Cast, name="arith.bitcast"):
    """The same bits, as another type of the same width."""

    source = Operand(_BIT_CASTABLE)
    result = Result(_BIT_CASTABLE)

    @staticmethod
    def converts(source: NumberType, result: NumberType) -> bool:
        return source.width == result.width
