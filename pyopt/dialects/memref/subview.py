"""The view of a box of a memref's elements."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import reduce
from typing import Self

from pyopt.dialects import shaped
from pyopt.dialects.memref.layout import (
    Layout,
    find_layout,
    layout_of,
    memref_type,
    plus,
    strided_like,
    times,
)
from pyopt.dialects.shaped import rank_reduction, static_sizes
from pyopt.ir import Mixed, Value
from pyopt.ir.constraints import MEMREF
from pyopt.ir.fields import Operand, Result
from pyopt.ir.interfaces import ViewLike
from pyopt.ir.permutations import without
from pyopt.ir.types import MemRefType


def subview_type(
    source: MemRefType,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed],
    dropped: Collection[int] = (),
) -> MemRefType:
    """The type of a box of `source`, less the `dropped` dimensions."""
    layout = layout_of(source)
    offset = reduce(plus, map(times, static_sizes(offsets), layout.strides), layout.offset)
    steps = tuple(map(times, static_sizes(strides), layout.strides))
    shape = tuple(without(static_sizes(sizes), dropped))
    return strided_like(source, shape, Layout(tuple(without(steps, dropped)), offset))


def verifiable_strides(
    source: MemRefType,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed],
    dropped: Collection[int],
) -> Sequence[Mixed]:
    """The verifier guesses the dropped dimensions from the strides, and some mislead it.

    Those of unit dimensions are never taken, so they can then be 1.
    """
    box = offsets, sizes, strides
    if dropped and subview_fault(subview_type(source, *box), subview_type(source, *box, dropped)):
        return [1 if size == 1 else stride for size, stride in zip(sizes, strides, strict=True)]
    return strides


def subview_fault(full: MemRefType, result: MemRefType) -> str:
    """Why `result` is not the type `full` with some unit dimensions left out. Empty if it is."""
    mismatch = f"expected result type to be '{full}' or a rank-reduced version. (mismatch of result"
    if result.rank > full.rank:
        return "expected result rank to be smaller or equal to the source rank"
    if rank_reduction(full.shape, result.shape) is None:
        return f"{mismatch} sizes)"
    if result.element is not full.element:
        return f"expected result element type to be '{full.element}'"
    if (layout := find_layout(result)) is None:
        return f"{mismatch} layout)"
    strides, offset = layout_of(full)
    kept = tuple(without(strides, _dims_without_a_stride(full, layout.strides)))
    return "" if layout == (kept, offset) else f"{mismatch} layout)"


def _dims_without_a_stride(full: MemRefType, kept: Sequence[int]) -> list[int]:
    """The unit dimensions whose strides occur less often in `kept`. Of equal ones, the first."""
    strides, dims = layout_of(full).strides, []
    surplus = Counter(strides) - Counter(kept)
    for dim, stride in enumerate(strides):
        if full.shape[dim] == 1 and surplus[stride]:
            surplus[stride] -= 1
            dims.append(dim)
    return dims


class SubView(shaped.SliceExtraction, ViewLike, name="memref.subview"):
    """A view of a box of elements, by offsets, sizes and strides."""

    result_name = "subview"

    source = Operand(MEMREF)
    result = Result(MEMREF)

    @classmethod
    def create(
        cls,
        source: Value,
        offsets: Sequence[Mixed],
        sizes: Sequence[Mixed],
        strides: Sequence[Mixed],
        dropped: Collection[int] = (),
    ) -> Self:
        type = subview_type(memref_type(source), offsets, sizes, strides, dropped)
        return cls.build(source=source, offsets=offsets, sizes=sizes, strides=strides, result=type)

    @property
    def full_type(self) -> MemRefType:
        """The result's type if no dimension were dropped."""
        return subview_type(memref_type(self.source), self.offsets, self.sizes, self.strides)

    @property
    def dropped_dims(self) -> frozenset[int]:
        """Neighbouring 1s are told apart by their strides, where those differ."""
        full, result = self.full_type, memref_type(self.result)
        dims = _dims_without_a_stride(full, layout_of(result).strides)
        fits = tuple(without(full.shape, dims)) == result.shape
        return frozenset(dims) if fits else super().dropped_dims

    def verify_self(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        self.verify_lists(source.rank, source.rank)
        if source.memory_space is not result.memory_space:
            raise self.error(
                f"different memory spaces specified for base memref type '{source}' "
                f"and subview memref type '{result}'",
                named=False,
            )
        if find_layout(source) is None:
            raise self.error(f"base type '{source}' is not strided", named=False)
        if fault := subview_fault(self.full_type, result):
            raise self.error(f"{fault}, but got '{result}'", named=False)
        self.verify_bounds()
