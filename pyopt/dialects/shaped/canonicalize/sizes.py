"""Folds of what a type alone says."""

from pyopt.dialects.shaped import Conversion, Dim, Rank, constant_dim
from pyopt.ir import DYNAMIC
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import RankedType
from pyopt.rewrite import Folded, fold


@fold
def conversion_to_same_type(op: Conversion) -> Folded:
    return op.source if op.source.type is op.result.type else None


@fold
def known_rank(op: Rank) -> Folded:
    type = op.source.type
    return IntegerAttr.of(type.rank) if isinstance(type, RankedType) else None


@fold
def static_size(op: Dim) -> Folded:
    if (dim := constant_dim(op)) is None or (size := op.source.ranked_type.shape[dim]) == DYNAMIC:
        return None
    return IntegerAttr.of(size)
