"""Boxes of loop iterations or of elements, and taking one out of a value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import memref, shaped, tensor
from pyopt.ir import Mixed, Value
from pyopt.ir.types import TensorType
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Builder, Decline


class Span(NamedTuple):
    """`size` indices, from `offset` on."""

    offset: Mixed
    size: Mixed
    stride: Mixed = 1


Spans = Sequence[Span]
"""A box, one dimension at a time. `shaped.Box` holds the same numbers as three lists."""


def spans_of(slice: shaped.Slice) -> list[Span]:
    return list(map(Span, slice.offsets, slice.sizes, slice.strides))


def whole(sizes: Sequence[Mixed]) -> list[Span]:
    return [Span(0, size) for size in sizes]


def as_box(box: Spans) -> shaped.Box:
    """The offsets, sizes and strides, as a slice op has them."""
    return shaped.Box([s.offset for s in box], [s.size for s in box], [s.stride for s in box])


def take(builder: Builder, value: Value, box: Spans) -> shaped.SliceExtraction:
    """A slice of a tensor, or a view of a memref."""
    if isinstance(value.type, TensorType):
        return builder.insert(tensor.ExtractSlice.create(value, *as_box(box)))
    return builder.insert(memref.SubView.create(value, *as_box(box)))


def require_plain(slice: shaped.Slice) -> None:
    if slice.dropped_dims or not slice.has_unit_strides:
        raise Decline("the slice is strided or drops a dimension")


def is_whole(span: Span, value: Value, dim: int, extent: Mixed) -> bool:
    """Whether the span is known to be all of one dimension of a tensor, which has this extent."""
    offset, size, stride = map(as_mixed, span)
    measure = size.defined_by(tensor.Dim) if isinstance(size, Value) else None
    is_measured = measure is not None and list(map(as_mixed, measure.operands)) == [value, dim]
    return (offset, stride) == (0, 1) and (size == as_mixed(extent) or is_measured)
