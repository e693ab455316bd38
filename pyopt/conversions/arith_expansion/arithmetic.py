"""Divisions that round up or down, and minima and maxima."""

from pyopt.dialects import arith
from pyopt.dialects.scalar import Scalar, operands_of
from pyopt.ir import Value
from pyopt.rewrite import PatternSet, Rewriter

patterns = PatternSet()

_LEFT_WINS: dict[type[arith.Binary], str] = {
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
    a, b = operands_of(op, rewriter)
    zero, one, quotient = a.like(0), a.like(1), a / b
    adjusts = (a != quotient * b) & ((a < zero) == (b < zero))
    return adjusts.select(quotient + one, quotient).value


@patterns.add
def expand_signed_floor(op: arith.FloorDivSI, rewriter: Rewriter) -> Value:
    """floordivsi %a, %b -> %a / %b, less 1 if that is inexact and the signs differ"""
    a, b = operands_of(op, rewriter)
    quotient = a / b
    is_inexact, zero = a != quotient * b, a.like(0)
    adjusts = is_inexact & ((a < zero) != (b < zero))
    return adjusts.select(quotient + -1, quotient).value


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
    tested = b if isinstance(op, arith.MaximumF | arith.MinimumF) else a
    return tested.is_nan().select(b, winner).value


def _winner(op: arith.Binary, rewriter: Rewriter) -> Scalar:
    a, b = operands_of(op, rewriter)
    return a.compare(_LEFT_WINS[type(op)], b).select(a, b)
