"""Functions of f32 as polynomials, which run on whole vectors where the C library takes one number.

Each is within 4 ulp of the true value everywhere, and exact at NaN, the infinities and the zeros.
The coefficients are minimax fits over the stated ranges, lowest power first.
"""

from collections.abc import Callable, Sequence
from math import inf, log, nan, sqrt

from pyopt.dialects import math
from pyopt.dialects.arith.folding import uniform
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.types import bf16, element_type, f16, f32, i32
from pyopt.rewrite import NoMatch, PatternSet, Rewriter, housekeeping

patterns = PatternSet()

_FRACTION_BITS, _BIAS = 23, 127
_ROUNDER = 1.5 * 2**_FRACTION_BITS  # added to a small number, it leaves the nearest integer
_LN2_HIGH = 0.693359375  # so short that its product with any exponent is exact
_LN2_LOW = log(2) - _LN2_HIGH

# e^r and (e^r - 1 - r) / r^2, for |r| <= ln(2) / 2
_EXP = 1.0, 0.9999997, 0.49999148, 0.16667637, 0.041898098, 0.008290283
_EXPM1 = 0.49999997, 0.16666543, 0.0416672, 0.008366538, 0.0013882518
# (log(1 + f) - f) / f^2, for 1 + f between sqrt(1/2) and sqrt(2)
_LOG = (
    -0.4999999, 0.3333395, -0.25001755, 0.19962072, -0.16570508, 0.14917974, -0.14307521,
    0.08734841,
)  # fmt: skip
# erf(x) / x - 1 in x^2, for |x| <= 1; and the eighth root of erfc(1 + t), for 0 <= t <= 3
_ERF = (
    0.12837917, -0.37612626, 0.112835854, -0.026853813, 0.005188329, -0.00080102036, 7.853891e-05,
)  # fmt: skip
_ERFC = (
    0.7935802, -0.26178008, -0.040441416, 0.01862957, 0.002824942, -0.0015706313, 0.0001498482,
)  # fmt: skip


def _horner(x: Scalar, coefficients: Sequence[float]) -> Scalar:
    total = x.like(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = total.fma(x, coefficient)
    return total


def _at_most(x: Scalar, limit: float) -> Scalar:
    """NaN stays. Unlike `minimumf`, this is one instruction on x86."""
    return (x > limit).select(limit, x)


def _reduced(x: Scalar, bias: int) -> tuple[Scalar, Scalar]:
    """For x = n * ln(2) + r, an integer whose low bits are n + bias, and r."""
    shifted = x.fma(1 / log(2), _ROUNDER + bias)
    n = shifted - (_ROUNDER + bias)
    return shifted.bitcast(i32), n.fma(-_LN2_LOW, n.fma(-_LN2_HIGH, x))


def _with_exponent(biased: Scalar) -> Scalar:
    return (biased << _FRACTION_BITS).bitcast(f32)


def _exp(x: Scalar) -> Scalar:
    """2^n goes in as two factors, so that subnormal results and infinity come out by themselves."""
    vanishes = x < -104  # computing an underflow is very slow on some CPUs
    exponent, r = _reduced(_at_most(vanishes.select(0, x), 89), 2 * _BIAS)
    half = exponent >> 1
    return vanishes.select(
        0, _horner(r, _EXP) * _with_exponent(half) * _with_exponent(exponent - half)
    )


def _tanh(x: Scalar) -> Scalar:
    """t / (t + 2), where t = e^2x - 1 keeps its digits near 0."""
    exponent, r = _reduced(_at_most(abs(x), 10) * 2, _BIAS)
    power = _with_exponent(exponent)
    t = (r * r).fma(_horner(r, _EXPM1), r).fma(power, power - 1)
    return (t / (t + 2)).copysign(x)


def _erf(x: Scalar) -> Scalar:
    size = _at_most(abs(x), 4)
    root = _horner(size - 1, _ERFC)
    for _ in range(2):
        root = root * root
    near_zero = _horner(size * size, _ERF).fma(size, size)
    return (size < 1).select(near_zero, (-root).fma(root, 1)).copysign(x)


def _log(x: Scalar) -> Scalar:
    is_subnormal = x < 2.0 ** (1 - _BIAS)
    least = FloatAttr.of(sqrt(0.5), f32).bits
    above = is_subnormal.select(x * 2**_FRACTION_BITS, x).bitcast(i32) - least
    n = (above >> _FRACTION_BITS).cast(f32)
    n = is_subnormal.select(n - _FRACTION_BITS, n)
    f = ((above & (1 << _FRACTION_BITS) - 1) + least).bitcast(f32) - 1
    found = n.fma(_LN2_HIGH, f + (f * f).fma(_horner(f, _LOG), n * _LN2_LOW))
    special = (x == 0).select(-inf, (x < 0).select(nan, x))
    return ((x > 0) & (x < inf)).select(found, special)


_FUNCTIONS: dict[type, Callable[[Scalar], Scalar]] = {
    math.Exp: _exp,
    math.Tanh: _tanh,
    math.Erf: _erf,
    math.Log: _log,
}


@patterns.add
def approximate(op: math.Exp | math.Tanh | math.Erf | math.Log, rewriter: Rewriter) -> Value:
    """exp %x -> 2^n * p(r), where x = n * ln(2) + r"""
    if (element := element_type(op.result.type)) not in (f16, bf16, f32):
        raise NoMatch("the polynomials have only the digits of f32")
    return _FUNCTIONS[type(op)](Scalar(rewriter, op.operand).cast(f32)).cast(element).value


@housekeeping
@patterns.add
def multiply_out(op: math.FPowI | math.PowF, rewriter: Rewriter) -> Value:
    """powf %x, 3 -> %x * %x * %x"""
    power = uniform(op.rhs)
    if not isinstance(power, IntegerAttr | FloatAttr) or power.value not in (2, 3):
        raise NoMatch("the power is not 2 or 3")
    x = Scalar(rewriter, op.lhs)
    return (x * x if power.value == 2 else x * x * x).value
