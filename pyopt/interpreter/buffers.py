"""Memrefs at run time: strided views of allocations, which alias as they do in compiled code."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from pyopt.dialects.memref import Layout
from pyopt.ir import Type
from pyopt.ir.types import VectorType, element_type
from pyopt.runtime.arrays import Array, check_holdable
from pyopt.runtime.dtypes import Data, dtype_of
from pyopt.runtime.errors import CannotRun, Fault
from pyopt.runtime.layouts import (
    choose_layout,
    row_major_strides,
    span,
    strided_layout,
    strided_view,
)

_ADDRESSES = count(1 << 32, 1 << 32)


def storage_of(element: Type) -> np.dtype[Any]:
    """As `dtype_of`, for the element of a memref, which may be a vector."""
    if isinstance(element, VectorType) and not element.scalable:
        return np.dtype((dtype_of(element.element), element.shape))
    return dtype_of(element)


class Allocation:
    """What all the views of one piece of memory share."""

    def __init__(self) -> None:
        self.on_heap = True
        self.is_live = True
        self.is_constant = False
        self.address = next(_ADDRESSES)

    def free(self) -> None:
        if not self.on_heap:
            raise Fault("frees memory that is not on the heap")
        if not self.is_live:
            raise Fault("frees memory that has been freed")
        self.is_live = False


class Buffer(NamedTuple):
    allocation: Allocation
    memory: Data  # all of the allocation: flat, but for the axes of elements that are vectors
    undefined: Data  # a row of flags for each element: one, or one a byte under `memref.view`
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    @staticmethod
    def allocate(
        shape: Sequence[int], dtype: np.dtype[Any], layout: Layout | None = None
    ) -> Buffer:
        """Fresh memory, all undefined. Where the layout leaves a choice, it is made compact."""
        offset, strides = choose_layout(shape, layout)
        length = max(span(offset, shape, strides).stop, 0)
        check_holdable(shape)
        check_holdable([length])
        memory, undefined = np.zeros(length, dtype), np.ones((length, *dtype.shape, 1), bool)
        return Buffer(Allocation(), memory, undefined, offset, tuple(shape), strides)

    @staticmethod
    def holding(contents: Array, type: Type | None = None) -> Buffer:
        shape, dtype = contents.shape, contents.data.dtype
        if type and isinstance(element := element_type(type), VectorType):
            shape, dtype = shape[: len(shape) - element.rank], storage_of(element)
        buffer = Buffer.allocate(shape, dtype, strided_layout(type))
        buffer.write(contents)
        return buffer

    def restrided(self, offset: int, shape: Sequence[int], strides: Sequence[int]) -> Buffer:
        """Another view of the same memory."""
        return self._replace(offset=offset, shape=tuple(shape), strides=tuple(strides))

    def regrouped(self, shape: Sequence[int], element_shape: Sequence[int]) -> Buffer:
        """The same numbers, with the last dimensions as those of vectors."""
        part = slice(self.offset, self.offset + math.prod(self.shape))
        memory = self.memory[part].reshape(-1, *element_shape)
        flags = self.undefined[part].reshape(*memory.shape, self.undefined.shape[-1])
        return Buffer(self.allocation, memory, flags, 0, tuple(shape), row_major_strides(shape))

    def reinterpreted(self, start: int, shape: Sequence[int], element: Type) -> Buffer:
        """The bytes of this buffer from `start` on, as elements of another type."""
        dtype = dtype_of(element)
        if dtype.hasobject:
            raise CannotRun(f"bytes cannot be viewed as '{element}'")
        part = slice(self.offset + start, self.offset + start + math.prod(shape) * dtype.itemsize)
        memory, undefined = self.memory[part].view(dtype), self.undefined[part]
        flags = undefined.reshape(-1, dtype.itemsize)
        return Buffer(self.allocation, memory, flags, 0, tuple(shape), row_major_strides(shape))

    def read(self) -> Array:
        """A copy of the contents."""
        data, undefined = self._views()
        return Array(data.copy(), np.asarray(undefined.any(-1)) if undefined.any() else None)

    def write(self, contents: Array) -> None:
        data, undefined = self._views()
        self._check_writable()
        data[...], undefined[...] = contents.data, contents.mask[..., None]

    def load(self, indices: Sequence[Any]) -> Array:
        """The element at indices that are within the shape; for arrays of them, an array."""
        position = self._position(indices)
        undefined = np.asarray(self.undefined[position].any(-1))
        data = np.array(self.memory[position, ...])
        return Array(data, undefined if undefined.any() else None)

    def store(self, indices: Sequence[Any], element: Array) -> None:
        position = self._position(indices)
        self._check_writable()
        self.memory[position, ...] = element.data
        self.undefined[position] = element.undefined is not None and element.undefined[..., None]

    def may_overlap(self, other: Buffer) -> bool:
        if self.allocation is not other.allocation:
            return False
        return bool(np.may_share_memory(self._views()[0], other._views()[0]))

    def is_same_view(self, other: Buffer) -> bool:
        mine, theirs = ((each.offset, each.shape, each.strides) for each in (self, other))
        return self.memory is other.memory and mine == theirs

    @property
    def may_repeat_elements(self) -> bool:
        """Whether two different indices could lead to the same element."""
        reach = 0
        for stride, size in sorted(zip(map(abs, self.strides), self.shape, strict=True)):
            if size > 1 and stride <= reach:
                return True
            reach += stride * (size - 1)
        return False

    def _position(self, indices: Sequence[Any]) -> Any:
        position = self.offset + sum(i * n for i, n in zip(indices, self.strides, strict=True))
        if np.size(position):
            self._check_access(range(np.min(position), np.max(position) + 1))
        return position

    def _views(self) -> tuple[Data, Data]:
        self._check_access(span(self.offset, self.shape, self.strides))
        check_holdable(self.shape)
        # A stride that is never taken may be any number, even one too large for NumPy.
        taken = [length > 1 and 0 not in self.shape for length in self.shape]
        strides = [stride * is_taken for stride, is_taken in zip(self.strides, taken, strict=True)]

        def view(flat: Data) -> Data:
            byte_strides = [*(n * flat.strides[0] for n in strides), *flat.strides[1:]]
            return strided_view(flat[self.offset :], self.shape + flat.shape[1:], byte_strides)

        return view(self.memory), view(self.undefined)

    def _check_access(self, positions: range) -> None:
        if not self.allocation.is_live:
            raise Fault("uses memory that has been freed")
        if positions and (positions.start < 0 or positions.stop > len(self.memory)):
            raise Fault(f"reaches outside an allocation of {len(self.memory)} elements")

    def _check_writable(self) -> None:
        if self.allocation.is_constant:
            raise Fault("writes to constant memory")
