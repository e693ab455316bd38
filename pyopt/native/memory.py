"""Values as compiled code holds them in memory."""

import ctypes
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pyopt.ir import Type
from pyopt.ir.data_layout import footprint
from pyopt.ir.types import (
    IntegerOrIndexType,
    RankedType,
    ShapedType,
    VectorType,
    element_type,
    i1,
    shape_of,
)
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import Data, convert, dtype_of
from pyopt.runtime.errors import CannotRun
from pyopt.runtime.layouts import span, strided_view
from pyopt.runtime.printing import View

WORD = 8
_ALIGNMENT = 64


def aligned_bytes(size: int) -> Data:
    spare = np.zeros(size + _ALIGNMENT, np.uint8)
    return spare[-spare.ctypes.data % _ALIGNMENT :][:size]


def bytes_at(address: int, size: int) -> Data:
    """A view, which is only valid as long as the memory is."""
    return np.frombuffer(memoryview((ctypes.c_char * size).from_address(address)), np.uint8)


def words_at(address: int, count: int) -> list[int]:
    return list((ctypes.c_int64 * count).from_address(address))


def is_buffer(type: Type) -> bool:
    """Whether it is passed as a descriptor: a memref, or a tensor."""
    return isinstance(type, ShapedType) and not isinstance(type, VectorType)


def native_dtype(element: Type) -> np.dtype[np.generic]:
    if (dtype := dtype_of(element)).hasobject:
        raise CannotRun(f"'{element}' is too wide to pass to or from compiled code")
    return dtype


def _as_elements(raw: Data, element: Type) -> Data:
    """A copy. Compiled code may leave anything in the bits that an integer does not use."""
    if isinstance(element, IntegerOrIndexType):
        raw = convert(raw.view(f"u{raw.itemsize}")[None], element)[0, ...]
    return np.array(raw, order="C")


class Descriptor(NamedTuple):
    """A ranked memref."""

    allocated: int
    aligned: int
    offset: int
    sizes: Sequence[int]
    strides: Sequence[int]

    @staticmethod
    def at(address: int, rank: int) -> "Descriptor":
        allocated, aligned, offset, *rest = words_at(address, 3 + 2 * rank)
        return Descriptor(allocated, aligned, offset, rest[:rank], rest[rank:])

    @staticmethod
    def read(address: int, type: Type) -> "Descriptor":
        """An unranked memref is a rank, and the address of a descriptor."""
        if isinstance(type, RankedType):
            return Descriptor.at(address, type.rank)
        rank, inner = words_at(address, 2)
        return Descriptor.at(inner, rank)

    def words(self) -> Data:
        return np.array([*self[:3], *self.sizes, *self.strides], np.int64)

    def view(self, element: Type) -> View:
        dtype, reach = native_dtype(element), span(self.offset, self.sizes, self.strides)
        if not reach:
            return View(self.aligned, self.offset, self.strides, Array(np.zeros(self.sizes, dtype)))
        memory = bytes_at(self.aligned + reach.start * dtype.itemsize, len(reach) * dtype.itemsize)
        first = memory.view(dtype)[self.offset - reach.start :]
        data = strided_view(first, self.sizes, [n * dtype.itemsize for n in self.strides])
        return View(self.aligned, self.offset, self.strides, Array(_as_elements(data, element)))


def word_count(type: Type) -> int:
    """Of a descriptor."""
    return 3 + 2 * type.rank if isinstance(type, RankedType) else 2


class Packing:
    """A scalar or a vector: rows of elements, each padded to a power of two. `i1` takes a bit."""

    def __init__(self, type: Type) -> None:
        self.element, self.shape = element_type(type), shape_of(type)
        self.dtype = native_dtype(self.element)
        self.rows, self.length = math.prod(self.shape[:-1]), math.prod(self.shape[-1:])
        is_odd = getattr(self.element, "width", 8) % 8 and self.element is not i1
        if isinstance(type, VectorType) and (type.scalable or is_odd):
            raise CannotRun(f"'{type}' cannot be passed to or from compiled code")
        self.used = (
            -(-self.length // 8) if self.element is i1 else self.length * self.dtype.itemsize
        )
        self.pitch = footprint(type).size // self.rows
        self.size = self.rows * self.pitch

    def write(self, data: Data, address: int) -> None:
        rows = np.ascontiguousarray(data).reshape(self.rows, self.length)
        raw = np.packbits(rows, 1, "little") if self.element is i1 else rows.view(np.uint8)
        self._rows_at(address)[...] = raw

    def read(self, address: int) -> Array:
        raw = self._rows_at(address).copy()
        if self.element is i1:
            raw = np.unpackbits(raw, 1, self.length, "little")
        return Array(_as_elements(raw.view(self.dtype), self.element).reshape(self.shape))

    def _rows_at(self, address: int) -> Data:
        return bytes_at(address, self.size).reshape(self.rows, self.pitch)[:, : self.used]
