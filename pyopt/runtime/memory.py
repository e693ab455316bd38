"""Memory for weights, which compiled code can use where it lies."""

import mmap
from contextlib import suppress

import numpy as np

from pyopt.ir import Type
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.rounding import round_up
from pyopt.ir.types import TensorType
from pyopt.runtime.dtypes import Data, to_bits

_HUGE_PAGE = 2 << 20
_CHUNK = 64 << 20  # only the pages that are written take memory
_SMALL = 1 << 15


def paged_bytes(size: int) -> memoryview:
    """Zeros that start a page. As much of them as fills huge pages asks for those."""
    memory = mmap.mmap(-1, size + _HUGE_PAGE, access=mmap.ACCESS_COPY)
    start = -np.frombuffer(memory, np.uint8).ctypes.data % _HUGE_PAGE
    with suppress(AttributeError, OSError):  # only Linux has them, and it may decline
        memory.madvise(mmap.MADV_HUGEPAGE, start, size - size % _HUGE_PAGE)
    return memoryview(memory)[start : start + size]


class WeightMemory:
    """Makes constants side by side in huge pages, aligned, so that loading need not copy them."""

    def __init__(self) -> None:
        self._free = memoryview(b"")

    def attribute(self, data: Data, element: Type) -> DenseElementsAttr:
        """With the elements in one row."""
        type, bits = TensorType((data.size,), element), to_bits(data, element)
        if bits.nbytes < _SMALL or (bits.flat[0] == bits.flat[-1] and bits.min() == bits.max()):
            return DenseElementsAttr.from_bytes(type, bits.tobytes())
        if bits.nbytes > len(self._free):
            self._free = paged_bytes(max(bits.nbytes, _CHUNK))
        memory = self._free[: bits.nbytes]
        self._free = self._free[round_up(bits.nbytes, mmap.PAGESIZE) :]
        np.frombuffer(memory, bits.dtype).reshape(bits.shape)[...] = bits
        return DenseElementsAttr(type, memory.toreadonly())
