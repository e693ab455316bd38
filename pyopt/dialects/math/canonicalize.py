"""Math functions of constants. Like upstream, most take only the formats that C's library has."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from pyopt.dialects import math as ops
from pyopt.dialects.arith import float_arithmetic as ieee
from pyopt.dialects.arith.families import FloatBinary, FloatUnary, IntegerBinary, IntegerUnary
from pyopt.dialects.arith.folding import (
    Evaluator,
    evaluate,
    evaluate_integers,
    filled,
    float_format,
    signed,
    uniform,
    unsigned,
)
from pyopt.ir import Operation
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.floats import FloatFormat
from pyopt.rewrite import Folded, PatternSet, fold

patterns = PatternSet()


# Integers.


def _integer_power(width: int, base: int, exponent: int) -> int | None:
    if exponent >= 0 or abs(base) == 1:
        return pow(base, abs(exponent), 1 << width)
    return 0 if base else None


_ON_INTEGERS: dict[type[Operation], Evaluator] = {
    ops.AbsI: signed(lambda _, a: abs(a)),
    ops.CountLeadingZeros: unsigned(lambda width, a: width - a.bit_length()),
    ops.CountTrailingZeros: unsigned(lambda width, a: (a & -a).bit_length() - 1 if a else width),
    ops.CtPop: unsigned(lambda _, a: a.bit_count()),
    ops.IPowI: signed(_integer_power),
}


@fold
def integer_function(op: IntegerUnary | IntegerBinary) -> Folded:
    function = _ON_INTEGERS.get(type(op))
    return function and evaluate_integers(op, function)


# Floats. Python raises where C gives an infinity or a NaN, so each function has to say which.


def _total(function: Callable[[float], float], at_edge: Callable[[float], float]) -> Evaluator:
    """The function on bits, with the value `at_edge` where it has a pole or overflows."""

    def on_bits(format: FloatFormat, bits: int) -> int | None:
        if math.isnan(x := format.decode(bits)):
            return ieee.quieted(format, bits)
        try:
            return format.encode(function(x))
        except (ValueError, OverflowError):
            return format.encode(at_edge(x))

    return on_bits


def _above(limit: float, function: Callable[[float], float]) -> Evaluator:
    """Leaves alone what lies below the limit, and -0.0 if that is zero."""
    total = _total(function, lambda _: -math.inf)
    return lambda format, bits: (
        None if math.copysign(1, format.decode(bits) - limit) < 0 else total(format, bits)
    )


def _to_whole(rounding: Callable[[Fraction], int]) -> Evaluator:
    def on_bits(format: FloatFormat, bits: int) -> int | None:
        if isinstance(value := format.exact(bits), float):
            return ieee.quieted(format, bits) if math.isnan(value) else bits
        return ieee.rounded(format, rounding(value) or (-0.0 if value < 0 else 0.0))

    return on_bits


def _power(format: FloatFormat, lhs: int, rhs: int) -> int:
    base, exponent = format.decode(lhs), format.decode(rhs)
    try:
        return format.encode(math.pow(base, exponent))
    except (ValueError, OverflowError):
        if base < 0 and not exponent.is_integer():
            return format.encode(-math.nan)
        return format.encode(math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf)


def _angle(format: FloatFormat, y: int, x: int) -> int:
    nans = [bits for bits in (x, y) if math.isnan(format.decode(bits))]
    angle = math.atan2(format.decode(y), format.decode(x))
    return ieee.quieted(format, nans[0]) if nans else format.encode(angle)


def _infinity(x: float) -> float:
    return math.inf


def _signed_infinity(x: float) -> float:
    return math.copysign(math.inf, x)


def _nan(x: float) -> float:
    return math.nan


def _negative_nan(x: float) -> float:
    return -math.nan


_IN_ANY_FORMAT: dict[type[Operation], Evaluator] = {
    ops.AbsF: lambda format, a: ieee.with_sign(format, a, False),
    ops.CopySign: lambda format, a, b: ieee.with_sign(format, a, bool(b & format.sign_bit)),
    ops.Ceil: _to_whole(math.ceil),
    ops.Floor: _to_whole(math.floor),
    ops.RoundEven: _to_whole(round),
}
_IN_C_FORMATS: dict[type[Operation], Evaluator] = _IN_ANY_FORMAT | {
    ops.Trunc: _to_whole(math.trunc),
    ops.Round: _to_whole(lambda x: math.trunc(x + Fraction(1 if x > 0 else -1, 2))),
    ops.Sqrt: _above(0, math.sqrt),
    ops.Log: _above(0, math.log),
    ops.Log2: _above(0, math.log2),
    ops.Log10: _above(0, math.log10),
    ops.Log1p: _above(-1, math.log1p),
    ops.Exp: _total(math.exp, _infinity),
    ops.Exp2: _total(math.exp2, _infinity),
    ops.ExpM1: _total(math.expm1, _infinity),
    ops.Erf: _total(math.erf, _nan),
    ops.Erfc: _total(math.erfc, _nan),
    ops.Sin: _total(math.sin, _negative_nan),
    ops.Cos: _total(math.cos, _negative_nan),
    ops.Tan: _total(math.tan, _negative_nan),
    ops.Asin: _total(math.asin, _nan),
    ops.Acos: _total(math.acos, _nan),
    ops.Atan: _total(math.atan, _nan),
    ops.Sinh: _total(math.sinh, _signed_infinity),
    ops.Cosh: _total(math.cosh, _infinity),
    ops.Tanh: _total(math.tanh, _nan),
    ops.Asinh: _total(math.asinh, _nan),
    ops.Acosh: _total(math.acosh, _negative_nan),
    ops.Atanh: _total(math.atanh, lambda x: x * math.inf if abs(x) == 1 else -math.nan),
    ops.Atan2: _angle,
    ops.PowF: _power,
}


@fold
def float_function(op: FloatUnary | FloatBinary) -> Folded:
    if type(op) not in _IN_C_FORMATS:
        return None
    format = float_format(op.result)
    function = (_IN_C_FORMATS if format.width in (32, 64) else _IN_ANY_FORMAT).get(type(op))
    return evaluate(op, partial(function, format) if function else lambda *_: None)


@fold
def classify_constant(op: ops.Classification) -> Folded:
    if not isinstance(constant := uniform(op.operand), FloatAttr):
        return None
    format = constant.type.format
    value = ieee.number(format, constant.bits)
    smallest_normal = Fraction(2) ** (format.signed - format.bias)
    answers: dict[type[Operation], bool] = {
        ops.IsFinite: ieee.is_finite(value),
        ops.IsInf: value in (math.inf, -math.inf),
        ops.IsNaN: ieee.is_nan(value),
        ops.IsNormal: ieee.is_finite(value) and not -smallest_normal < value < smallest_normal,
    }
    return filled(answers[type(op)], op.result.type)
