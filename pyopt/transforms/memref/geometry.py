"""The offset, sizes and strides of a view, computed from those of its source."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

from pyopt.dialects import affine, arith, memref
from pyopt.dialects.memref import layout_of, memref_type
from pyopt.dialects.shaped import dynamic_sizes
from pyopt.ir import DYNAMIC, AffineExpr, Mixed, Value
from pyopt.ir.affine import Symbol
from pyopt.ir.permutations import without
from pyopt.ir.types import MemRefType
from pyopt.rewrite import Builder

StridedView = memref.SubView | memref.ExpandShape | memref.CollapseShape


class Geometry(NamedTuple):
    """The results of `memref.extract_strided_metadata`, with integers for what is known."""

    base: Value
    offset: Mixed
    sizes: Sequence[Mixed]
    strides: Sequence[Mixed]

    @classmethod
    def extracted(cls, builder: Builder, buffer: Value) -> Self:
        op = builder.insert(memref.ExtractStridedMetadata.create(buffer))
        return cls(op.base_buffer, op.offset, op.sizes, op.strides).typed(memref_type(buffer))

    def typed(self, type: MemRefType) -> Self:
        """With the numbers that the type has."""
        strides, offset = layout_of(type)
        return self._replace(
            offset=_known_or(offset, self.offset),
            sizes=list(map(_known_or, type.shape, self.sizes)),
            strides=list(map(_known_or, strides, self.strides)),
        )

    def as_values(self, builder: Builder) -> list[Value]:
        return list(map(builder.as_value, (self.base, self.offset, *self.sizes, *self.strides)))


def _known_or(number: int, item: Mixed) -> Mixed:
    return item if number == DYNAMIC else number


def geometry_of(builder: Builder, view: StridedView) -> Geometry:
    source = Geometry.extracted(builder, view.source)
    if isinstance(view, memref.SubView):
        geometry = _of_subview(builder, view, source)
    elif not view.groups:
        ones = [1] * view.result.ranked_type.rank
        geometry = source._replace(sizes=ones, strides=ones)
    elif isinstance(view, memref.ExpandShape):
        geometry = _of_expansion(builder, view, source)
    else:
        geometry = _of_collapse(builder, view, source)
    return geometry.typed(memref_type(view.result))


def _of_subview(builder: Builder, op: memref.SubView, source: Geometry) -> Geometry:
    pairs = zip(op.strides, source.strides, strict=True)
    strides = [affine.composed_product(builder, pair) for pair in pairs]
    formula: AffineExpr = Symbol(0)
    operands = [source.offset]
    for offset, stride in zip(op.offsets, source.strides, strict=True):
        formula += Symbol(len(operands)) * Symbol(len(operands) + 1)
        operands += offset, stride
    return Geometry(
        source.base,
        affine.composed_apply(builder, formula, operands),
        op.kept_sizes,
        without(strides, op.dropped_dims),
    )


def _of_expansion(builder: Builder, op: memref.ExpandShape, source: Geometry) -> Geometry:
    shape = op.sizes
    is_dynamic = [size == DYNAMIC for size in op.result.ranked_type.shape]
    sizes: list[Mixed] = []
    strides: list[Mixed] = []
    for group, size, stride in zip(op.groups, source.sizes, source.strides, strict=True):
        parts = [shape[dim] for dim in group]
        if sum(is_dynamic[dim] for dim in group) == len(dynamic_sizes(parts)) == 1 and all(parts):
            parts, steps = _split_by_division(builder, parts, size, stride)
        else:
            inner = (parts[position + 1 :] for position in range(len(parts)))
            steps = [affine.composed_product(builder, [stride, *each]) for each in inner]
        sizes += parts
        strides += steps
    return source._replace(sizes=sizes, strides=strides)


def _split_by_division(
    builder: Builder, parts: list[Mixed], size: Mixed, stride: Mixed
) -> tuple[list[Mixed], list[Mixed]]:
    """The sizes and strides of the parts of a dimension, of which just one is dynamic."""
    unknown = next(position for position, part in enumerate(parts) if isinstance(part, Value))
    factors = [part if isinstance(part, int) else 1 for part in parts]
    whole, step, known = Symbol(0), Symbol(1), math.prod(factors)
    quotient = affine.composed_apply(builder, whole // known, [size])
    strides = []
    for position in range(len(parts)):
        inner = math.prod(factors[position + 1 :])
        formula = whole * inner // known * step if position < unknown else step * inner
        strides.append(affine.composed_apply(builder, formula, [size, stride]))
    return [*parts[:unknown], quotient, *parts[unknown + 1 :]], strides


def _of_collapse(builder: Builder, op: memref.CollapseShape, source: Geometry) -> Geometry:
    """A group moves as its innermost dimension does. One of size 1 has no say in that."""
    sizes, strides = [], []
    for group in op.groups:
        sizes.append(affine.composed_product(builder, [source.sizes[dim] for dim in group]))
        moving = [dim for dim in group if source.sizes[dim] != 1]
        unknown = [dim for dim in group if isinstance(source.strides[dim], Value)]
        if moving and not memref_type(op.source).has_identity_layout:
            strides.append(_innermost_stride(builder, source, moving))
        else:
            strides.append(source.strides[moving[-1] if moving else (unknown or group)[0]])
    return source._replace(sizes=sizes, strides=strides)


def _innermost_stride(builder: Builder, source: Geometry, dims: Sequence[int]) -> Mixed:
    """The stride of the last of these dimensions whose size does not turn out to be 1."""
    size, stride = source.sizes[dims[-1]], source.strides[dims[-1]]
    if len(dims) == 1 or isinstance(size, int):
        return stride
    strides = map(builder.as_value, (_innermost_stride(builder, source, dims[:-1]), stride))
    is_unit = builder.emit(arith.CmpI.create("eq", size, builder.constant(1)))
    return builder.emit_folded(arith.Select.create(is_unit, *strides))
