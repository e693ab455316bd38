"""The two ways to take dimensions of size 1 out of a value and to put them back."""

from collections.abc import Callable
from typing import NamedTuple

from pyopt.dialects import memref, shaped, tensor
from pyopt.dialects.shaped.grouping import groups_without
from pyopt.ir import Type, Value
from pyopt.ir.permutations import without
from pyopt.ir.types import MemRefType, TensorType
from pyopt.rewrite import Builder
from pyopt.transforms.tensor.reshaping import expand_to

Units = frozenset[int]
"""The dimensions that go, each of size 1."""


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


def _expand(builder: Builder, value: Value, units: Units, model: Value) -> Value:
    type = model.ranked_type
    return expand_to(builder, value, groups_without(type.rank, units), type).result


def _whole_box(builder: Builder, value: Value) -> shaped.Box:
    return shaped.corner_of(shaped.sizes_of(builder, value))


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
