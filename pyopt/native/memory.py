"""Values as compiled code holds them in memory."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from pyopt.ir import Type
from pyopt.ir.data_layout import footprint
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import (
    IntegerOrIndexType,
    RankedType,
    ShapedType,
    VectorType,
    element_type,
    i1,
    shape_of,
)
from pyopt.runtime.dtypes import Data, convert, dtype_of, to_bits
from pyopt.runtime.errors import CannotRun, Fault
from pyopt.runtime.layouts import choose_layout, span, strided_layout

WORD = 8
ALIGNMENT = 64


def is_buffer(type: Type) -> bool:
    """Whether it is passed as a descriptor: a memref, or a tensor."""
    return isinstance(type, ShapedType) and not isinstance(type, VectorType)


def word_count(type: Type) -> int:
    """Of a descriptor. Any other value counts as one."""
    if not is_buffer(type):
        return 1
    return 3 + 2 * type.rank if isinstance(type, RankedType) else 2


def address_of(data: Data) -> int:
    return data.ctypes.data


class Memory:
    """Bytes that NumPy does not own. `release` is called when the last array of them has gone."""

    def __init__(self, address: int, size: int, release: Callable[[], None] | None = None) -> None:
        interface = {"data": (address, False), "shape": (size,), "typestr": "|u1", "version": 3}
        self.__array_interface__, self.release = interface, release

    def __del__(self) -> None:
        if self.release:
            self.release()


def words_at(address: int, count: int) -> list[int]:
    words: list[int] = np.asarray(Memory(address, count * WORD)).view(np.int64).tolist()
    return words


class Descriptor(NamedTuple):
    """A ranked memref."""

    allocated: int
    aligned: int
    offset: int
    sizes: Sequence[int]
    strides: Sequence[int]

    @staticmethod
    def of(words: Sequence[int]) -> "Descriptor":
        middle = (len(words) + 3) // 2
        return Descriptor(words[0], words[1], words[2], words[3:middle], words[middle:])

    def view(self, dtype: np.dtype[Any], release: Callable[[], None] | None = None) -> Data:
        if min(self.sizes, default=0) < 0:
            raise Fault(f"returns a buffer of the sizes {[*self.sizes]}")
        reach, size = span(self.offset, self.sizes, self.strides), dtype.itemsize
        if not reach:
            return np.zeros(self.sizes, dtype)
        memory = np.asarray(Memory(self.aligned + reach.start * size, len(reach) * size, release))
        strides = [stride * size for stride in self.strides]
        return np.ndarray(self.sizes, dtype, memory, (self.offset - reach.start) * size, strides)


class Holding:
    """How the values of a type are held. It is worked out once, so that a call is quick."""

    def __init__(self, type: Type) -> None:
        self.type, self.element, self.words = type, element_type(type), word_count(type)
        self.dtype = dtype_of(self.element)
        if self.dtype.hasobject:
            raise CannotRun(f"'{self.element}' is too wide to pass to or from compiled code")
        self.has_spare_bits = (
            isinstance(self.element, IntegerOrIndexType)
            and self.element.width < 8 * self.dtype.itemsize
        )

    def for_code(self, data: Data) -> Data:
        """LLVM counts on the bits that an integer does not use being zero."""
        if not self.has_spare_bits:
            return data
        return to_bits(data[None], self.element).view(self.dtype)[0, ...]

    def for_numpy(self, raw: Data) -> Data:
        """Compiled code may leave anything in those bits."""
        if not self.has_spare_bits:
            return raw
        return convert(raw.view(f"u{raw.itemsize}")[None], self.element)[0, ...]


class Strided(Holding):
    """A tensor or a memref."""

    def __init__(self, type: Type) -> None:
        super().__init__(type)
        self.is_ranked = isinstance(type, RankedType)
        self.layout_of = lru_cache(16)(partial(choose_layout, layout=strided_layout(type)))

    def placed(self, data: Data) -> Data:
        """A copy that is laid out as the type says, in aligned memory."""
        (offset, strides), size = self.layout_of(data.shape), self.dtype.itemsize
        reach = span(offset, data.shape, strides)
        start = min(reach.start, 0)
        memory = np.empty((max(reach.stop, offset + 1) - start) * size + ALIGNMENT, np.uint8)
        first = -address_of(memory) % ALIGNMENT + (offset - start) * size
        copy: Data = np.ndarray(data.shape, self.dtype, memory, first, [n * size for n in strides])
        copy[...] = data
        return copy

    def strides_of(self, data: Data) -> list[int]:
        """One that is never taken is what the type wants."""
        wanted, is_empty = self.layout_of(data.shape)[1], not data.size
        return [
            default if size == 1 or is_empty else stride // data.itemsize
            for size, stride, default in zip(data.shape, data.strides, wanted, strict=True)
        ]

    def descriptor_words(self, data: Data) -> list[int]:
        """It names no allocation, so that a function that frees its argument does no harm."""
        offset = self.layout_of(data.shape)[0]
        aligned = address_of(data) - offset * data.itemsize
        return [0, aligned, offset, *data.shape, *self.strides_of(data)]


class Packed(Holding):
    """A scalar or a vector: rows of elements, each padded to a power of two. `i1` takes a bit."""

    def __init__(self, type: Type) -> None:
        super().__init__(type)
        self.shape, is_bit = shape_of(type), self.element is i1
        self.rows, self.length = math.prod(self.shape[:-1]), math.prod(self.shape[-1:])
        is_odd = self.has_spare_bits or getattr(self.element, "width", 8) % 8
        if isinstance(type, VectorType) and (type.scalable or (is_odd and not is_bit)):
            raise CannotRun(f"'{type}' cannot be passed to or from compiled code")
        self.used = ceildiv(self.length, 8) if is_bit else self.length * self.dtype.itemsize

    def blank(self) -> Data:
        return np.zeros((self.rows, footprint(self.type).size // self.rows), np.uint8)

    def pack(self, data: Data) -> Data:
        rows = np.ascontiguousarray(self.for_code(data)).reshape(self.rows, self.length)
        packed = self.blank()
        raw = np.packbits(rows, 1, "little") if self.element is i1 else rows.view(np.uint8)
        packed[:, : self.used] = raw
        return packed

    def unpack(self, packed: Data) -> Data:
        raw = packed[:, : self.used].copy()
        if self.element is i1:
            raw = np.unpackbits(raw, 1, self.length, "little")
        return self.for_numpy(raw.view(self.dtype)).reshape(self.shape)


def holding_of(type: Type) -> Strided | Packed:
    return Strided(type) if is_buffer(type) else Packed(type)
