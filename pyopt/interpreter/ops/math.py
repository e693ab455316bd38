"""The math dialect."""

from collections.abc import Callable
from fractions import Fraction
from math import erf, erfc, isfinite
from typing import Any

import numpy as np

from pyopt.dialects import math
from pyopt.interpreter.elementwise import UNSIGNED, define_kernels, element_width, kernel
from pyopt.ir.types import FloatType, element_type, f64
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import Data, made_odd


def _each(function: Callable[..., Any], dtype: type, *operands: Data) -> Data:
    """For what NumPy lacks: Python's function, on Python's numbers."""
    return np.asarray(np.frompyfunc(function, len(operands), 1)(*operands), dtype)


def _round_half_away(value: Data) -> Data:
    whole = np.trunc(value)
    return np.where(abs(value - whole) >= 0.5, whole + np.sign(value), whole)


def fused_multiply_add(a: Data, b: Data, c: Data) -> Data:
    """As f64, such that `a * b + c` is rounded only once on its way to the operands' type."""
    if a.dtype == np.float64:
        return _each(_exact_multiply_add, float, a, b, c)
    product = a.astype(float) * b  # which is exact
    total = product + c
    added = total - product
    error = (product - (total - added)) + (c - added)
    return made_odd(total, np.where(np.isfinite(total), error, 0))


def _exact_multiply_add(a: float, b: float, c: float) -> float:
    if not (isfinite(a) and isfinite(b) and a and b):
        return a * b + c
    if not isfinite(c):
        return c
    return f64.format.decode(f64.format.encode(Fraction(a) * Fraction(b) + Fraction(c)))


define_kernels(
    {
        math.AbsF | math.AbsI: np.abs,
        math.Ceil: np.ceil,
        math.Floor: np.floor,
        math.Trunc: np.trunc,
        math.Round: _round_half_away,
        math.RoundEven: np.rint,
        math.Sqrt: np.sqrt,
        math.Rsqrt: lambda x: 1 / np.sqrt(x),
        math.Cbrt: np.cbrt,
        math.Exp: np.exp,
        math.Exp2: np.exp2,
        math.ExpM1: np.expm1,
        math.Log: np.log,
        math.Log2: np.log2,
        math.Log10: np.log10,
        math.Log1p: np.log1p,
        math.Erf: lambda x: _each(erf, float, x),
        math.Erfc: lambda x: _each(erfc, float, x),
        math.Sin: np.sin,
        math.Cos: np.cos,
        math.Sincos: lambda x: (np.sin(x), np.cos(x)),
        math.Tan: np.tan,
        math.Asin: np.arcsin,
        math.Acos: np.arccos,
        math.Atan: np.arctan,
        math.Atan2: np.arctan2,
        math.Sinh: np.sinh,
        math.Cosh: np.cosh,
        math.Tanh: np.tanh,
        math.Asinh: np.arcsinh,
        math.Acosh: np.arccosh,
        math.Atanh: np.arctanh,
        math.CopySign: np.copysign,
        math.PowF: np.power,
        math.FPowI: lambda base, exponent: np.power(base, exponent.astype(np.float64)),
        math.Fma: fused_multiply_add,
        math.ClampF: lambda x, low, high: Array(np.clip(x, low, high), low > high),
        math.IsFinite: np.isfinite,
        math.IsInf: np.isinf,
        math.IsNaN: np.isnan,
    }
)
define_kernels({math.CtPop: lambda x: _each(int.bit_count, object, x)}, UNSIGNED)


@kernel()
def _is_normal(op: math.IsNormal, value: Data) -> Any:
    element = element_type(op.operand.type)
    assert isinstance(element, FloatType)
    return np.isfinite(value) & (abs(value) >= 2.0 ** (1 - element.format.bias))


@kernel(UNSIGNED)
def _leading_zeros(op: math.CountLeadingZeros, value: Data) -> Data:
    return element_width(op.result) - _each(int.bit_length, object, value)


@kernel(UNSIGNED)
def _trailing_zeros(op: math.CountTrailingZeros, value: Data) -> Data:
    width = element_width(op.result)
    return _each(lambda n: (n & -n).bit_length() - 1 if n else width, object, value)


@kernel()
def _integer_power(op: math.IPowI, bases: Data, exponents: Data) -> Array:
    def power(base: int, exponent: int) -> int:
        if exponent < 0 and abs(base) != 1:
            return 0
        return pow(base, abs(exponent), 1 << element_width(op.result))

    return Array(_each(power, object, bases, exponents), (bases == 0) & (exponents < 0))
