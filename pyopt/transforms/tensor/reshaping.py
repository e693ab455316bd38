"""Builds the reshapes, transposes and pads that many rewrites end with."""

import math
from collections.abc import Sequence

from pyopt.dialects import affine, arith, linalg, shaped, tensor
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.affine import Dim
from pyopt.ir.permutations import inverted, permuted
from pyopt.ir.types import MemRefType, RankedType, compatible_sizes
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Builder, Decline


def expand_to(
    builder: Builder, value: Value, groups: shaped.Groups, type: RankedType
) -> tensor.ExpandShape:
    """The reshape into a type that has at most one dynamic size in each group."""
    sizes: list[Mixed] = list(type.shape)
    runs = [permuted(type.shape, group) for group in groups]
    collapsed = (DYNAMIC if DYNAMIC in run else math.prod(run) for run in runs)
    value = shaped.cast_to(builder, value, value.ranked_type.with_shape(collapsed))
    for total, group in zip(shaped.sizes_of(builder, value), groups, strict=True):
        known = math.prod(type.shape[dim] for dim in group if type.shape[dim] != DYNAMIC)
        for dim in group:
            if type.shape[dim] == DYNAMIC:
                quotient = arith.DivSI.create(builder.as_value(total), builder.constant(known))
                sizes[dim] = builder.emit_folded(quotient)
    return builder.insert(tensor.ExpandShape.create(value, groups, type, sizes))


def require_consistent(pad: tensor.Pad) -> None:
    """Declines a pad that would no longer verify once its constant operands were attributes."""
    low, high = ([*map(as_mixed, amounts)] for amounts in (pad.low, pad.high))
    known = tensor.Pad.inferred_type(pad.source, low, high).shape
    is_negative = any(size < 0 and size != DYNAMIC for size in known)
    if is_negative or not compatible_sizes(known, pad.result.ranked_type.shape):
        raise Decline("the pad's constant amounts contradict its type")


def scratch_like(builder: Builder, model: Value, sizes: Sequence[Mixed]) -> Value:
    """A new tensor or buffer, whichever the model is, with its elements and a plain layout."""
    element = model.ranked_type.element
    if not isinstance(model.type, MemRefType):
        return builder.emit(tensor.Empty.create(sizes, element))
    from pyopt.dialects import memref  # tensors need not wait for it to load

    type = MemRefType(shaped.static_sizes(sizes), element)
    return builder.emit(memref.Alloc.build(dynamic_sizes=shaped.dynamic_sizes(sizes), result=type))


def transposed(
    builder: Builder, source: Value, sizes: Sequence[Mixed], order: Sequence[int]
) -> Value:
    """A new tensor of these sizes, whose dimension `i` is the source's `order[i]`."""
    empty = builder.emit(tensor.Empty.create(sizes, source.ranked_type.element))
    type = source.ranked_type.with_shape(permuted(empty.ranked_type.shape, inverted(order)))
    source = shaped.cast_to(builder, source, type)
    return builder.emit(linalg.Transpose.create(source, empty, order))


def pad_to(
    builder: Builder, source: Value, sizes: Sequence[Mixed], value: Value, nofold: bool = False
) -> Value:
    """The tensor, padded at the ends to these sizes."""
    low, high = [0] * len(sizes), []
    for dim, size in enumerate(sizes):
        old = shaped.size_of(builder, source, dim)
        high.append(affine.composed_apply(builder, Dim(0) - Dim(1), [size, old]))
    type = source.ranked_type.with_shape(shaped.static_sizes(sizes))
    return builder.emit(tensor.Pad.create(source, low, high, value, type, nofold=nofold))
