"""The complex dialect."""

from functools import reduce

import numpy as np

from pyopt.dialects import complex
from pyopt.interpreter.elementwise import AS_STORED, define_kernels, element_width, kernel
from pyopt.interpreter.machine import Frame, runs
from pyopt.ir.types import ComplexType
from pyopt.runtime.arrays import Array
from pyopt.runtime.constants import constant
from pyopt.runtime.dtypes import Data, from_bits, to_bits


@runs
def _constant(op: complex.Constant, frame: Frame) -> Array:
    return constant(op.constant_value, op.result.type)


def _create(real: Data, imaginary: Data) -> Data:
    """Not `real + 1j * imaginary`, in which an infinite part makes the other NaN."""
    number = np.empty(np.broadcast_shapes(real.shape, imaginary.shape), np.complex128)
    number.real, number.imag = real, imaginary
    return number


def _rescaled(*numbers: Data) -> list[Data]:
    """By the one power of two that brings the largest of their parts near 1."""
    parts = [abs(part) for each in numbers for part in (each.real, each.imag)]
    _, exponent = np.frexp(reduce(np.fmax, parts).astype(float))
    return [
        _create(*(np.ldexp(part.astype(float), -exponent) for part in (each.real, each.imag)))
        for each in numbers
    ]


def _log_of_one_plus(z: Data) -> Data:
    """NumPy's loses the digits of the real part near 0."""
    far, near = np.log(_create(z.real + 1, z.imag)), z.real * (z.real + 2) + z.imag * z.imag
    return _create(np.where(abs(z) < 0.5, np.log1p(near) / 2, far.real), far.imag)


def _exp_minus_one(z: Data) -> Data:
    """NumPy's overflows before its result does."""
    return np.where(z.real > 1, np.exp(z) - 1, np.expm1(z))


def _arc_tangent(y: Data, x: Data) -> Data:
    y, x = _rescaled(y, x)
    angle: Data = -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y))
    return angle


@kernel(AS_STORED)
def _bitcast(op: complex.Bitcast, value: Data) -> Data:
    """The real part is the low half."""
    source, result = op.source.type, op.result.type
    if source is result:
        return value
    if isinstance(source, ComplexType):
        low, high = (to_bits(part, source.part).astype(object) for part in (value.real, value.imag))
        return from_bits(low | high << element_width(op.result) // 2, result)
    assert isinstance(result, ComplexType)
    bits, half = to_bits(value, source).astype(object), 1 << element_width(op.source) // 2
    return _create(from_bits(bits % half, result.part), from_bits(bits // half, result.part))


define_kernels(
    {
        complex.Create: _create,
        complex.Re: np.real,
        complex.Im: np.imag,
        complex.Neg: np.negative,
        complex.Add: np.add,
        complex.Sub: np.subtract,
        complex.Mul: np.multiply,
        complex.Div: lambda lhs, rhs: np.divide(*_rescaled(lhs, rhs)),
        complex.Abs: np.abs,
        complex.Angle: np.angle,
        complex.Conj: np.conjugate,
        complex.Sign: lambda number: np.sign(*_rescaled(number)),
        complex.Sqrt: np.sqrt,
        complex.Exp: np.exp,
        complex.ExpM1: _exp_minus_one,
        complex.Log: np.log,
        complex.Log1p: _log_of_one_plus,
        complex.Sin: np.sin,
        complex.Cos: np.cos,
        complex.Tan: np.tan,
        complex.Tanh: np.tanh,
        complex.Atan2: _arc_tangent,
        complex.Pow: np.power,
        complex.PowI: np.power,
        complex.Eq: np.equal,
        complex.Neq: np.not_equal,
        complex.Rsqrt: lambda number: 1 / np.sqrt(number),
    }
)
