"""Builds the slices and reshapes that many rewrites end with."""

import math
from collections.abc import Sequence

from pyopt.dialects import arith, shaped, tensor
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.types import RankedType
from pyopt.rewrite import Builder


def corner_of(sizes: Sequence[Mixed]) -> shaped.Box:
    """The box of these sizes that starts at the origin."""
    return shaped.Box([0] * len(sizes), sizes, [1] * len(sizes))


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
