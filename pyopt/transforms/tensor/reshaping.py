"""Builds the reshapes and pads that many rewrites end with."""

import math
from collections.abc import Sequence

from pyopt.dialects import affine, arith, shaped, tensor
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import RankedType
from pyopt.rewrite import Builder


def expand_to(
    builder: Builder, value: Value, groups: shaped.Groups, type: RankedType
) -> tensor.ExpandShape:
    """The reshape into a type that has at most one dynamic size in each group."""
    sizes: list[Mixed] = list(type.shape)
    for total, group in zip(shaped.sizes_of(builder, value), groups, strict=True):
        known = math.prod(type.shape[dim] for dim in group if type.shape[dim] != DYNAMIC)
        for dim in group:
            if type.shape[dim] == DYNAMIC:
                quotient = arith.DivSI.create(builder.as_value(total), builder.constant(known))
                sizes[dim] = builder.emit_folded(quotient)
    return builder.insert(tensor.ExpandShape.create(value, groups, type, sizes))


def pad_to(
    builder: Builder, source: Value, sizes: Sequence[Mixed], value: Value, nofold: bool = False
) -> Value:
    """The tensor, padded at the ends to these sizes."""
    high = [
        affine.composed_apply(
            builder, Dim(0) - Dim(1), [size, shaped.size_of(builder, source, dim)]
        )
        for dim, size in enumerate(sizes)
    ]
    type = source.ranked_type.with_shape(n if isinstance(n, int) else DYNAMIC for n in sizes)
    return builder.emit(
        tensor.Pad.create(source, [0] * len(high), high, value, type, nofold=nofold)
    )
