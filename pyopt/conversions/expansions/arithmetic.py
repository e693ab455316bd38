"""Divisions that round up or down, and minima and maxima."""

from math import copysign

from pyopt.dialects import arith
from pyopt.dialects.scalar import Scalar, operands_of
from pyopt.ir import Value
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import FloatType, IntegerType
from pyopt.rewrite import PatternSet, Rewriter

patterns = PatternSet()

_LEFT_WINS: dict[type[arith.BinaryForm], str] = {
    arith.MaxSI: "sgt",
    arith.MaxUI: "ugt",
    arith.MinSI: "slt",
    arith.MinUI: "ult",
    arith.MaximumF: "ugt",
    arith.MinimumF: "ult",
    arith.MaxNumF: "ugt",
    arith.MinNumF: "ult",
}


@patterns.add
def expand_unsigned_ceiling(op: arith.CeilDivUI, rewriter: Rewriter) -> Value:
    """ceildivui %a, %b -> 0 if %a == 0 else (%a - 1) / %b + 1"""
    a, b = operands_of(op, rewriter)
    zero = a.like(0)
    is_zero, one = a == zero, a.like(1)
    return is_zero.select(zero, (a - one).unsigned / b + one).value


@patterns.add
def expand_signed_ceiling(op: arith.CeilDivSI, rewriter: Rewriter) -> Value:
    """ceildivsi %a, %b -> %a / %b, plus 1 if that is inexact and the signs agree"""
    return signed_ceiling(*operands_of(op, rewriter)).value


def signed_ceiling(a: Scalar, b: Scalar) -> Scalar:
    zero, one, quotient = a.like(0), a.like(1), a / b
    adjusts = (a != quotient * b) & ((a < zero) == (b < zero))
    return adjusts.select(quotient + one, quotient)


@patterns.add
def expand_signed_floor(op: arith.FloorDivSI, rewriter: Rewriter) -> Value:
    """floordivsi %a, %b -> %a / %b, less 1 if that is inexact and the signs differ"""
    return signed_floor(*operands_of(op, rewriter)).value


def signed_floor(a: Scalar, b: Scalar) -> Scalar:
    quotient = a / b
    is_inexact, zero = a != quotient * b, a.like(0)
    adjusts = is_inexact & ((a < zero) != (b < zero))
    return adjusts.select(quotient + -1, quotient)


@patterns.add
def expand_integer_extremum(
    op: arith.MaxSI | arith.MaxUI | arith.MinSI | arith.MinUI, rewriter: Rewriter
) -> Value:
    """maxsi %a, %b -> %a if %a > %b else %b"""
    return _winner(op, rewriter).value


@patterns.add
def expand_float_extremum(
    op: arith.MaximumF | arith.MinimumF | arith.MaxNumF | arith.MinNumF, rewriter: Rewriter
) -> Value:
    """maximumf %a, %b -> %b if it is NaN, else the greater. For maxnumf: %b if %a is NaN."""
    (a, b), winner = operands_of(op, rewriter), _winner(op, rewriter)
    if isinstance(op, arith.MaxNumF | arith.MinNumF):  # which may give either of two zeros
        return a.is_nan().select(b, winner).value
    is_max = isinstance(op, arith.MaximumF)
    # Of two equal numbers the comparison picks b, which is wrong only if it is the losing zero.
    if "nsz" not in op.fastmath.words and _may_be_zero(a, not is_max) and _may_be_zero(b, is_max):
        assert isinstance(a.element, FloatType)
        x, y = (each.bitcast(IntegerType(a.element.width)) for each in (a, b))
        winner = (a == b).select((x & y if is_max else x | y).bitcast(a.element), winner)
    return b.is_nan().select(b, winner).value


def _may_be_zero(number: Scalar, negative: bool) -> bool:
    constant = number.value.constant
    lanes = constant.elements() if isinstance(constant, DenseElementsAttr) else [constant]
    return any(
        not isinstance(lane, FloatAttr)
        or (lane.value == 0 and (copysign(1, lane.value) < 0) == negative)
        for lane in lanes
    )


def _winner(op: arith.BinaryForm, rewriter: Rewriter) -> Scalar:
    a, b = operands_of(op, rewriter)
    return a.compare(_LEFT_WINS[type(op)], b).select(a, b)
