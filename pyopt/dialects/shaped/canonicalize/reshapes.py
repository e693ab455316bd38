"""Two reshapes in a row become one, or none."""

import math
from collections.abc import Sequence
from functools import reduce

from pyopt.dialects import arith
from pyopt.dialects.shaped import Collapse, Expand, Groups, Reassociation, cast_to
from pyopt.dialects.shaped.grouping import compose_groups, factor_groups, infer_groups
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.permutations import permuted
from pyopt.ir.values import as_mixed
from pyopt.rewrite import (
    Builder,
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Rewriter,
    fed_by,
    fold,
    producer,
)

patterns = PatternSet()


@fold
def reshape_to_same_type(op: Reassociation) -> Folded:
    return op.source if op.source.type is op.result.type else None


@fold
def reshape_constant(op: Reassociation) -> Folded:
    constant = op.source.constant
    if isinstance(constant, DenseElementsAttr) and (type := op.result.ranked_type).is_static:
        return constant.with_type(type)
    return None


@fold
def reshape_there_and_back(op: Reassociation) -> Folded:
    """collapse(expand(%x)) -> %x, and expand(collapse(%x)) -> %x, if the types are equal.

    Equal types mean equal sizes, unless an expansion shares one size out among several `?`.
    """
    first = op.source.defined_by(Reassociation)
    if not first or isinstance(first, Expand) == isinstance(op, Expand):
        return None
    if first.source.type is not op.result.type:
        return None
    shape = op.result.ranked_type.shape
    if not _is_ambiguous(shape):
        return first.source
    if first.groups != op.groups:
        return None
    if isinstance(op, Expand) and any(_is_ambiguous(permuted(shape, group)) for group in op.groups):
        return None
    return first.source


@fed_by(Reassociation)
@patterns.add
def merge_like_reshapes(op: Reassociation, rewriter: Rewriter) -> Replacement:
    """collapse(collapse(%x)) -> collapse(%x), and likewise for expand"""
    first = producer(op.source, type(op))
    _require_plain_layouts(first.source, op.source, op.result)
    fine, coarse = (op, first) if isinstance(op, Expand) else (first, op)
    if len(fine.groups) == len(coarse.groups):
        raise Decline("one of the reshapes keeps the rank")
    groups = compose_groups(fine.groups, coarse.groups)
    if isinstance(op, Expand):
        return op.create(first.source, groups, op.result.type, op.output_shape)
    return op.build(source=first.source, groups=groups, result=op.result.type)


@fed_by(Expand)
@patterns.add
def merge_expand_into_collapse(op: Collapse, rewriter: Rewriter) -> Replacement:
    """collapse(expand(%x)) -> collapse(%x), expand(%x) or cast(%x), as the ranks have it"""
    expand = producer(op.source, Expand)
    source, type = expand.source, op.result.ranked_type
    _require_plain_layouts(source, op.source)
    if source.type is type:
        raise Decline("the types do not show that the sizes stay the same")
    lowers_rank = source.ranked_type.rank > type.rank
    fine, coarse = (expand, op) if lowers_rank else (op, expand)
    if (groups := factor_groups(fine.groups, coarse.groups)) is None:
        raise Decline("the groups of the two reshapes overlap")
    if lowers_rank:
        return op.create(source, groups, type)
    if source.ranked_type.rank == type.rank:
        return cast_to(rewriter, source, type)
    sizes = [_product(rewriter, permuted(expand.output_shape, group)) for group in op.groups]
    return expand.create(source, groups, type, sizes)


@fed_by(Collapse)
@patterns.add
def merge_collapse_into_expand(op: Expand, rewriter: Rewriter) -> Replacement:
    """expand(collapse(%x)) -> collapse(%x) or expand(%x), as the ranks have it"""
    collapse = producer(op.source, Collapse)
    source, type = collapse.source, op.result.ranked_type
    _require_plain_layouts(source, op.source)
    if source.ranked_type.rank == type.rank:
        raise Decline("the two reshapes together keep the rank")
    lowers_rank = source.ranked_type.rank > type.rank
    groups = _direct_groups(collapse, op) if lowers_rank else _direct_groups(op, collapse)
    if groups is None:
        raise Decline("the types do not show how one shape's dimensions make up the other's")
    if lowers_rank:
        return collapse.create(source, groups, type)
    return op.create(source, groups, type, op.output_shape)


def _direct_groups(high: Reassociation, low: Reassociation) -> Groups | None:
    """For two reshapes with one collapsed shape: the groups that collapse `high` into `low`."""
    high_shape, low_shape = high.expanded.ranked_type.shape, low.expanded.ranked_type.shape
    if not high.groups:
        return infer_groups(high_shape, low_shape)
    groups: list[Sequence[int]] = []
    for high_group, low_group in zip(high.groups, low.groups, strict=True):
        fine, coarse = permuted(high_shape, high_group), permuted(low_shape, low_group)
        if _is_ambiguous(fine) and _is_ambiguous(coarse):
            return None
        if fine == coarse:
            groups += [[dim] for dim in high_group]
        elif inner := infer_groups(fine, coarse):
            groups += [permuted(high_group, group) for group in inner]
        else:
            return None
    return groups


def _require_plain_layouts(*values: Value) -> None:
    if not all(getattr(value.type, "has_identity_layout", True) for value in values):
        raise Decline("a memref has a layout of its own")


def _is_ambiguous(shape: Sequence[int]) -> bool:
    """Whether the number of elements leaves the sizes open."""
    return shape.count(DYNAMIC) > 1


def _product(builder: Builder, sizes: Sequence[Mixed]) -> Mixed:
    factors = [as_mixed(size) for size in sizes]
    known = math.prod(factor for factor in factors if isinstance(factor, int))
    if not (values := [factor for factor in factors if isinstance(factor, Value)]):
        return known

    def multiply(lhs: Value, rhs: Value) -> Value:
        return builder.emit(arith.MulI.create(lhs, rhs))

    product = reduce(multiply, values)
    return product if known == 1 else multiply(product, builder.constant(known))
