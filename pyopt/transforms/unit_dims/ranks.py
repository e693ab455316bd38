"""The two ways to take dimensions of size 1 out of a value and to put them back."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from pyopt.dialects import arith, memref, shaped, tensor
from pyopt.dialects.shaped.grouping import groups_without
from pyopt.ir import DYNAMIC, Mixed, Type, Value
from pyopt.ir.types import MemRefType, TensorType
from pyopt.rewrite import Builder

T = TypeVar("T")

Units = frozenset[int]
"""The dimensions that go, each of size 1."""


def without(items: Sequence[T], units: Units) -> list[T]:
    return [item for dim, item in enumerate(items) if dim not in units]


def has_plain_layout(type: Type) -> bool:
    """An encoding or a layout speaks of every dimension, so it cannot outlive any."""
    if isinstance(type, MemRefType):
        return type.layout is None
    return isinstance(type, TensorType) and type.encoding is None


def _collapse(builder: Builder, value: Value, units: Units) -> Value:
    kind = memref.CollapseShape if isinstance(value.type, MemRefType) else tensor.CollapseShape
    type = value.ranked_type
    collapsed = type.with_shape(without(type.shape, units))
    return builder.emit(kind.create(value, groups_without(type.rank, units), collapsed))


def expand_by_groups(builder: Builder, value: Value, groups: shaped.Groups, type: Type) -> Value:
    """`tensor.expand_shape` into a type with one `?` in each group at most."""
    assert isinstance(type, TensorType)
    sizes: list[Mixed] = list(type.shape)
    for group, total in zip(groups, shaped.sizes_of(builder, value), strict=True):
        known = math.prod(type.shape[dim] for dim in group if type.shape[dim] != DYNAMIC)
        for dim in group:
            if type.shape[dim] == DYNAMIC:
                quotient = arith.DivSI.create(builder.as_value(total), builder.constant(known))
                sizes[dim] = builder.emit_folded(quotient)
    return builder.emit(tensor.ExpandShape.create(value, groups, type, sizes))


def _expand(builder: Builder, value: Value, units: Units, model: Value) -> Value:
    return expand_by_groups(
        builder, value, groups_without(model.ranked_type.rank, units), model.type
    )


def _whole_box(builder: Builder, value: Value) -> shaped.Box:
    sizes = shaped.sizes_of(builder, value)
    return shaped.Box([0] * len(sizes), sizes, [1] * len(sizes))


def _extract(builder: Builder, value: Value, units: Units) -> Value:
    box, type = _whole_box(builder, value), value.ranked_type
    if isinstance(type, MemRefType):
        return builder.emit_folded(memref.SubView.create(value, *box, units))
    reduced = type.with_shape(without(type.shape, units))
    return builder.emit_folded(tensor.ExtractSlice.create(value, *box, reduced))


def _insert(builder: Builder, value: Value, units: Units, model: Value) -> Value:
    return builder.emit_folded(tensor.InsertSlice.create(value, model, *_whole_box(builder, model)))


class RankChange(NamedTuple):
    drop: Callable[[Builder, Value, Units], Value]
    restore: Callable[[Builder, Value, Units, Value], Value]  # to the shape of a model tensor


BY_RESHAPES = RankChange(_collapse, _expand)
BY_SLICES = RankChange(_extract, _insert)
