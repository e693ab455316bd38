"""Boxes of loop iterations or of elements, and taking one out of a value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import memref, shaped, tensor
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.types import TensorType
from pyopt.rewrite import Builder


class Span(NamedTuple):
    """`size` indices, from `offset` on."""

    offset: Mixed
    size: Mixed
    stride: Mixed = 1


Box = Sequence[Span]


def box_of(slice: shaped.Slice) -> list[Span]:
    return list(map(Span, slice.offsets, slice.sizes, slice.strides))


def whole(sizes: Sequence[Mixed]) -> list[Span]:
    return [Span(0, size) for size in sizes]


def lists_of(box: Box) -> tuple[list[Mixed], list[Mixed], list[Mixed]]:
    """The offsets, sizes and strides, as a slice op has them."""
    return [s.offset for s in box], [s.size for s in box], [s.stride for s in box]


def take(builder: Builder, value: Value, box: Box) -> shaped.SliceExtraction:
    """A slice of a tensor, or a view of a memref."""
    if isinstance(value.type, TensorType):
        return builder.insert(tensor.ExtractSlice.create(value, *lists_of(box)))
    return builder.insert(memref.SubView.create(value, *lists_of(box)))


def cast_to(builder: Builder, value: Value, type: Type) -> Value:
    return value if value.type is type else builder.emit(tensor.Cast.create(value, type))
