"""Where in flat memory the elements of a strided view lie."""

import math
from collections.abc import Sequence

from numpy.lib.stride_tricks import as_strided

from pyopt.dialects.memref import Layout, find_layout
from pyopt.ir import DYNAMIC, Type
from pyopt.ir.types import MemRefType
from pyopt.runtime.dtypes import Data


def strided_layout(type: Type | None) -> Layout | None:
    """None also for a layout that is not strided, since no op can tell that from row-major."""
    return find_layout(type) if isinstance(type, MemRefType) else None


def row_major_strides(shape: Sequence[int]) -> tuple[int, ...]:
    return tuple(math.prod(shape[dim + 1 :]) for dim in range(len(shape)))


def choose_layout(shape: Sequence[int], layout: Layout | None) -> tuple[int, tuple[int, ...]]:
    """An offset and strides. Each dynamic stride, innermost first, steps over all the others."""
    wanted = layout.strides if layout else [DYNAMIC] * len(shape)
    strides = [0 if stride == DYNAMIC else stride for stride in wanted]
    for dim in reversed(range(len(shape))):
        if wanted[dim] == DYNAMIC:
            reached = span(0, shape, strides)
            strides[dim] = reached.stop - reached.start
    return 0 if layout is None or layout.offset == DYNAMIC else layout.offset, tuple(strides)


def span(offset: int, shape: Sequence[int], strides: Sequence[int]) -> range:
    """From the lowest position in memory that a view reaches, to the highest."""
    if 0 in shape:
        return range(0)
    reaches = [(size - 1) * stride for size, stride in zip(shape, strides, strict=True)]
    lowest = offset + sum(reach for reach in reaches if reach < 0)
    return range(lowest, lowest + sum(map(abs, reaches)) + 1)


def strided_view(flat: Data, shape: Sequence[int], byte_strides: Sequence[int]) -> Data:
    if flat.dtype.hasobject:
        return as_strided(flat, shape, byte_strides)
    # The array interface, which `as_strided` goes through, cannot name the dtypes of ml_dtypes.
    return as_strided(flat.view(f"V{flat.itemsize}"), shape, byte_strides).view(flat.dtype)
