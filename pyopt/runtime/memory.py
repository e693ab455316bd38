"""Memory for weights, which compiled code can use where it lies."""

import mmap
from contextlib import suppress

import numpy as np

from pyopt.ir import Type
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import TensorType
from pyopt.runtime.dtypes import Data, to_bits

_HUGE_PAGE = 2 << 20
_LARGE = 1 << 18  # bytes


def paged_bytes(size: int) -> memoryview:
    """Zeros that start a page. As much of them as fills huge pages asks for those."""
    memory = mmap.mmap(-1, size + _HUGE_PAGE, access=mmap.ACCESS_COPY)
    start = -np.frombuffer(memory, np.uint8).ctypes.data % _HUGE_PAGE
    with suppress(AttributeError, OSError):  # only Linux has them, and it may decline
        memory.madvise(mmap.MADV_HUGEPAGE, start, size - size % _HUGE_PAGE)
    return memoryview(memory)[start : start + size]


def dense_attribute(data: Data, element: Type) -> DenseElementsAttr:
    """Of integers or floats. A large one is aligned, so that compiling need not copy it again."""
    type, bits = TensorType(data.shape, element), to_bits(data, element)
    if bits.nbytes < _LARGE or (bits == bits.flat[0]).all():
        return DenseElementsAttr.from_bytes(type, bits.tobytes())
    memory = paged_bytes(bits.nbytes)
    np.frombuffer(memory, bits.dtype).reshape(bits.shape)[...] = bits
    return DenseElementsAttr(type, memory.toreadonly())
