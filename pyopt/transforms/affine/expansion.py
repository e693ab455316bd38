"""Affine expressions as arith ops."""

from functools import reduce
from typing import Any

from pyopt.analysis.ranges import range_of
from pyopt.dialects import affine, arith
from pyopt.dialects.scalar import Scalar
from pyopt.ir import AffineExpr, Value
from pyopt.ir.affine import Binary, Constant, Dim, Symbol
from pyopt.rewrite import Builder

NO_SIGNED_WRAP = arith.OVERFLOW("nsw")
_LEAST_INDEX = -(2**63)


def expand(builder: Builder, applied: affine.AffineValueMap) -> list[Value]:
    return [expand_one(builder, result, applied) for result in applied.results]


def expand_extremum(builder: Builder, applied: affine.AffineValueMap, greatest: bool) -> Value:
    kind = arith.MaxSI if greatest else arith.MinSI
    return reduce(lambda a, b: builder.emit(kind.create(a, b)), expand(builder, applied))


def expand_one(builder: Builder, expr: AffineExpr, applied: affine.AffineValueMap) -> Value:
    match expr:
        case Constant():
            return builder.constant(expr.value)
        case Dim():
            return applied.dims[expr.position]
        case Symbol():
            return applied.symbols[expr.position]
        case Binary(operator="+"):
            terms = (expand_one(builder, term, applied) for term in expr.terms())
            return reduce(lambda a, b: builder.emit(arith.AddI.create(a, b)), terms)
    assert isinstance(expr, Binary)
    lhs, rhs = expand_one(builder, expr.lhs, applied), expand_one(builder, expr.rhs, applied)
    if expr.operator == "*":
        return builder.emit(arith.MulI.create(lhs, rhs, overflow=NO_SIGNED_WRAP))
    if expr.operator == "mod":
        return modulo(builder, lhs, rhs)
    rounds_up = expr.operator == "ceildiv"
    is_negative = isinstance(expr.rhs, Constant) and expr.rhs.value < 0
    if is_negative or (rounds_up and range_of(lhs).low == _LEAST_INDEX):
        return builder.emit((arith.CeilDivSI if rounds_up else arith.FloorDivSI).create(lhs, rhs))
    return (_ceiling if rounds_up else _floor)(Scalar(builder, lhs), rhs).value


def modulo(
    builder: Builder, lhs: Value, rhs: Value, zero: Value | None = None, **promises: Any
) -> Value:
    """r = a % b;  r < 0 ? r + b : r"""
    emit = builder.emit
    remainder = emit(arith.RemSI.create(lhs, rhs))
    is_negative = emit(arith.CmpI.create("slt", remainder, zero or builder.constant(0)))
    corrected = emit(arith.AddI.create(remainder, rhs, **promises))
    return emit(arith.Select.create(is_negative, corrected, remainder))


def _floor(a: Scalar, b: Value) -> Scalar:
    """a < 0 ? -1 - (-1 - a) / b : a / b"""
    zero, minus_one = a.like(0), a.like(-1)
    is_negative = a < zero
    quotient = is_negative.select(minus_one - a, a) / b
    return is_negative.select(minus_one - quotient, quotient)


def _ceiling(a: Scalar, b: Value) -> Scalar:
    """a <= 0 ? -(-a / b) : (a - 1) / b + 1, which is wrong for the least index"""
    zero, one = a.like(0), a.like(1)
    is_low = a <= zero
    quotient = is_low.select(zero - a, a - one) / b
    return is_low.select(zero - quotient, quotient + one)
