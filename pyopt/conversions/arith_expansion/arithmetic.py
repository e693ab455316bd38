"""Divisions that round up or down, and minima and maxima."""

from pyopt.conversions.arith_expansion.formulas import Formulas
from pyopt.dialects import arith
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
    do = Formulas(rewriter, op.result.type)
    zero = do.number(0)
    is_zero, one = do.compare("eq", op.lhs, zero), do.number(1)
    quotient = do(arith.DivUI, do(arith.SubI, op.lhs, one), op.rhs)
    return do.select(is_zero, zero, do(arith.AddI, quotient, one))


@patterns.add
def expand_signed_ceiling(op: arith.CeilDivSI, rewriter: Rewriter) -> Value:
    """ceildivsi %a, %b -> %a / %b, plus 1 if that is inexact and the signs agree"""
    do = Formulas(rewriter, op.result.type)
    zero, one = do.number(0), do.number(1)
    quotient, is_inexact = _divide(do, op)
    adjusts = do(arith.AndI, is_inexact, _compare_signs(do, "eq", op, zero))
    return do.select(adjusts, do(arith.AddI, quotient, one), quotient)


@patterns.add
def expand_signed_floor(op: arith.FloorDivSI, rewriter: Rewriter) -> Value:
    """floordivsi %a, %b -> %a / %b, less 1 if that is inexact and the signs differ"""
    do = Formulas(rewriter, op.result.type)
    quotient, is_inexact = _divide(do, op)
    adjusts = do(arith.AndI, is_inexact, _compare_signs(do, "ne", op, do.number(0)))
    return do.select(adjusts, do(arith.AddI, quotient, do.number(-1)), quotient)


def _divide(do: Formulas, op: arith.Binary) -> tuple[Value, Value]:
    """The quotient, rounded towards zero, and whether there is a remainder."""
    quotient = do(arith.DivSI, op.lhs, op.rhs)
    return quotient, do.compare("ne", op.lhs, do(arith.MulI, quotient, op.rhs))


def _compare_signs(do: Formulas, predicate: str, op: arith.Binary, zero: Value) -> Value:
    return do.compare(predicate, do.compare("slt", op.lhs, zero), do.compare("slt", op.rhs, zero))


@patterns.add
def expand_integer_extremum(
    op: arith.MaxSI | arith.MaxUI | arith.MinSI | arith.MinUI, rewriter: Rewriter
) -> Value:
    """maxsi %a, %b -> %a if %a > %b else %b"""
    return _winner(Formulas(rewriter, op.result.type), op)


@patterns.add
def expand_float_extremum(
    op: arith.MaximumF | arith.MinimumF | arith.MaxNumF | arith.MinNumF, rewriter: Rewriter
) -> Value:
    """maximumf %a, %b -> %b if it is NaN, else the greater. For maxnumf: %b if %a is NaN."""
    do = Formulas(rewriter, op.result.type)
    winner = _winner(do, op)
    tested = op.rhs if isinstance(op, arith.MaximumF | arith.MinimumF) else op.lhs
    return do.select(do.compare("uno", tested, tested), op.rhs, winner)


def _winner(do: Formulas, op: arith.Binary) -> Value:
    return do.select(do.compare(_LEFT_WINS[type(op)], op.lhs, op.rhs), op.lhs, op.rhs)
