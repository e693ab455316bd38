"""The complex dialect."""

import numpy as np

from pyopt.dialects import complex
from pyopt.interpreter.arrays import Array
from pyopt.interpreter.constants import constant
from pyopt.interpreter.elementwise import define_kernels
from pyopt.interpreter.machine import Frame, runs
from pyopt.interpreter.numbers import Data


@runs
def _constant(op: complex.Constant, frame: Frame) -> Array:
    return constant(op.constant_value, op.result.type)


def _create(real: Data, imaginary: Data) -> Data:
    """Not `real + 1j * imaginary`, in which an infinite part makes the other NaN."""
    number = np.empty(np.broadcast_shapes(real.shape, imaginary.shape), np.complex128)
    number.real, number.imag = real, imaginary
    return number


define_kernels(
    {
        complex.Create: _create,
        complex.Re: np.real,
        complex.Im: np.imag,
        complex.Neg: np.negative,
        complex.Add: np.add,
        complex.Sub: np.subtract,
        complex.Mul: np.multiply,
        complex.Div: np.divide,
    }
)
