"""How NumPy holds each element type, and the conversions that keep its values exact.

An integer lives in the narrowest dtype that fits it, extended by its sign unless its type is
unsigned. `i1` is `bool`, and past 64 bits the elements are Python's integers.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyopt.ir import Type
from pyopt.ir.types import ComplexType, FloatType, IntegerOrIndexType, IntegerType, f32, f64, i1
from pyopt.runtime.errors import CannotRun

Data = NDArray[Any]

_FLOATS = {"f16": "float16", "f32": "float32", "f64": "float64"}
_OTHER_FLOATS = {
    "bf16": "bfloat16",
    "f8E5M2": "float8_e5m2",
    "f8E4M3": "float8_e4m3",
    "f8E3M4": "float8_e3m4",
    "f8E4M3FN": "float8_e4m3fn",
    "f8E5M2FNUZ": "float8_e5m2fnuz",
    "f8E4M3FNUZ": "float8_e4m3fnuz",
    "f8E4M3B11FNUZ": "float8_e4m3b11fnuz",
    "f8E8M0FNU": "float8_e8m0fnu",
    "f6E2M3FN": "float6_e2m3fn",
    "f6E3M2FN": "float6_e3m2fn",
    "f4E2M1FN": "float4_e2m1fn",
}


@cache
def dtype_of(element: Type) -> np.dtype[Any]:
    if element is i1:
        return np.dtype(bool)
    if isinstance(element, IntegerOrIndexType) and element.width:
        unsigned = isinstance(element, IntegerType) and element.signedness == "u"
        return _integer_dtype(element.width, "u" if unsigned else "i")
    if isinstance(element, FloatType) and element.name in _FLOATS:
        return np.dtype(_FLOATS[element.name])
    if isinstance(element, FloatType) and element.name in _OTHER_FLOATS:
        import ml_dtypes  # which is slow to load

        scalar: type[np.generic] = getattr(ml_dtypes, _OTHER_FLOATS[element.name])
        return np.dtype(scalar)
    if isinstance(element, ComplexType) and element.part in (f32, f64):
        return np.dtype(np.complex64 if element.part is f32 else np.complex128)
    raise CannotRun(f"values of type '{element}' are not supported")


def element_of(dtype: np.dtype[Any]) -> Type:
    """The inverse of `dtype_of`, in which a signed integer is signless."""
    if dtype.kind in "iu":
        return IntegerType(8 * dtype.itemsize, "u" if dtype.kind == "u" else "")
    floats = {numpy: FloatType(name) for name, numpy in (_FLOATS | _OTHER_FLOATS).items()}
    types = {**floats, "bool": i1, "complex64": ComplexType(f32), "complex128": ComplexType(f64)}
    if dtype.name not in types:
        raise ValueError(f"no element type holds NumPy's {dtype}")
    return types[dtype.name]


@cache
def _integer_dtype(width: int, kind: str) -> np.dtype[Any]:
    sizes = (size for size in (1, 2, 4, 8) if width <= 8 * size)
    return next((np.dtype(f"{kind}{size}") for size in sizes), np.dtype(object))


def _keep_bits(data: Data, width: int, kind: str) -> Data:
    """The low `width` bits of any integers, read as signed (`i`) or unsigned (`u`)."""
    dtype = _integer_dtype(width, kind)
    if dtype.hasobject:
        half = 1 << width >> 1 if kind == "i" else 0
        return np.asarray((data.astype(object) + half) % (1 << width) - half, object)
    if data.dtype.hasobject:
        data = np.asarray(data % (1 << 64), np.uint64)
    data = data.astype(dtype, copy=False)
    spare = 8 * dtype.itemsize - width
    return np.asarray(data << spare >> spare) if spare else data


def signed(data: Data, width: int) -> Data:
    return _keep_bits(data, width, "i")


def unsigned(data: Data, width: int) -> Data:
    return _keep_bits(data, width, "u")


def convert(data: Data, element: Type) -> Data:
    """Integers wrapped to an integer type, or any numbers rounded to a float or complex type."""
    dtype = dtype_of(element)
    if data.dtype == dtype and isinstance(element, FloatType):
        return data
    if element is i1:
        return data if data.dtype == dtype else unsigned(data, 1).astype(bool)
    if isinstance(element, IntegerOrIndexType):
        is_unsigned = isinstance(element, IntegerType) and element.signedness == "u"
        return (unsigned if is_unsigned else signed)(data, element.width)
    if isinstance(element, FloatType) and _needs_exact_rounding(data, element):
        numbers = data.astype(object if data.dtype.kind in "iuO" else float)
        return from_bits(np.vectorize(element.format.encode, [np.uint64])(numbers), element)
    return (_round_to_odd(data) if dtype.itemsize < 4 else data).astype(dtype, copy=False)


def _needs_exact_rounding(data: Data, element: FloatType) -> bool:
    """Whether NumPy would round twice, by way of f64, or make NaN of what is merely too small."""
    if data.dtype.hasobject or not element.format.signed:
        return True
    is_wide = data.dtype.kind in "iu" and data.dtype.itemsize == 8
    return is_wide and element.width < 32 and bool(np.any(abs(data.astype(float)) >= 2.0**53))


def _round_to_odd(data: Data) -> Data:
    """To f32, in such a way that rounding again to a narrower type is as good as rounding once."""
    if data.dtype.itemsize < 4 or data.dtype == np.float32:
        return data.astype(np.float32, copy=False)
    exact = data.astype(np.float64)
    nearest = exact.astype(np.float32)
    return made_odd(nearest, np.where(exact == nearest, 0, exact - nearest))


def made_odd(nearest: Data, error: Data) -> Data:
    """Of the two floats around `nearest + error`, the one whose last bit is set."""
    even = nearest.view(f"u{nearest.itemsize}") & 1 == 0
    towards = np.copysign(np.inf, error).astype(nearest.dtype)
    return np.where(even & (error != 0), np.nextafter(nearest, towards), nearest)


def widened(floats: Data) -> Data:
    """Narrow floats as f32, in which arithmetic on them is done; as f64 if that could underflow."""
    if floats.dtype.type.__name__ == _OTHER_FLOATS["f8E8M0FNU"]:
        return floats.astype(np.float64)
    return floats.astype(np.float32) if floats.dtype.itemsize < 4 else floats


def to_bits(data: Data, element: Type) -> Data:
    """The elements' bit patterns, as unsigned integers."""
    if isinstance(element, IntegerOrIndexType):
        return unsigned(data, element.width)
    return data.view(f"u{data.dtype.itemsize}")


def from_bits(bits: Data, element: Type) -> Data:
    if isinstance(element, FloatType):
        return unsigned(bits, element.width).view(dtype_of(element))
    return convert(bits, element)
