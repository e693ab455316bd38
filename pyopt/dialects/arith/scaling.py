"""Conversions between floats that also apply a scale, as block formats such as MXFP4 need."""

from pyopt.dialects.arith.casts import Narrowing, Widening, same_tensor_dimensions
from pyopt.dialects.arith.families import FLOAT_LIKE, Computation
from pyopt.dialects.arith.options import FAST_MATH_CLAUSE, FAST_MATH_FLAGS, ROUNDING_MODE
from pyopt.ir.diagnostics import quote_all
from pyopt.ir.elements import scalar_type
from pyopt.ir.fields import Operand, OptionalProperty, Result
from pyopt.ir.traits import elementwise
from pyopt.ir.types import NumberType, element_type

_TYPES = "attr-dict `:` type($source) `,` type($scale) `to` type($result)"


def _changes_width(op: "Scaling") -> None:
    source, result = (scalar_type(element_type(each.type)) for each in (op.source, op.result))
    if not op.converts(source, result):
        raise op.error(
            f"operand types {quote_all(op.operand_types)} and result type '{op.result.type}' "
            "are cast incompatible"
        )


class Scaling(Computation):
    traits = (same_tensor_dimensions, _changes_width, elementwise)

    source = Operand(FLOAT_LIKE)
    scale = Operand(FLOAT_LIKE)
    fastmath = OptionalProperty(FAST_MATH_FLAGS)
    result = Result(FLOAT_LIKE)

    @staticmethod
    def converts(source: NumberType, result: NumberType) -> bool:
        raise NotImplementedError


class ScalingExtF(Scaling, name="arith.scaling_extf"):
    """Widens a float, and multiplies it by a scale."""

    syntax = f"$source `,` $scale {FAST_MATH_CLAUSE} {_TYPES}"
    converts = staticmethod(Widening.converts)


class ScalingTruncF(Scaling, name="arith.scaling_truncf"):
    """Divides a float by a scale, and narrows it."""

    syntax = f"$source `,` $scale ($rounding_mode^)? {FAST_MATH_CLAUSE} {_TYPES}"
    converts = staticmethod(Narrowing.converts)

    rounding_mode = OptionalProperty(ROUNDING_MODE, "roundingmode")
