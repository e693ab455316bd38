"""Reductions along several dimensions become elementwise ops, or reductions of rows."""

import math

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import (
    broadcast,
    combine,
    emit_masked,
    extract,
    fill,
    reshape,
    transpose,
    zeros,
)
from pyopt.dialects.vector.common import Extent, extents, from_extents
from pyopt.dialects.vector.guards import require_arithmetic, require_fixed, through_mask
from pyopt.dialects.vector.kinds import can_combine
from pyopt.ir import Value
from pyopt.ir.types import element_type, shape_of
from pyopt.rewrite import Decline, PatternSet, Rewriter, pattern


def patterns(strategy: str = "innerparallel") -> PatternSet:
    """The strategy says which dimensions go last: those that stay, or those that are reduced."""
    reduced_last = strategy == "innerreduction"
    return PatternSet(
        group_reduced_dims.configured(reduced_last=reduced_last),
        flatten_reduction,
        reduce_as_one_row,
        reduce_each_row if reduced_last else combine_rows,
    )


@pattern
@through_mask
def group_reduced_dims(
    op: vector.MultiReduction, rewriter: Rewriter, mask: Value | None, *, reduced_last: bool
) -> Value:
    """%r = vector.multi_reduction <add>, %v, %acc [0, 2]
    ->
    %t = vector.transpose %v, [0, 2, 1]
    %r = vector.multi_reduction <add>, %t, %acc [0, 1]
    """
    kept, reduced = op.kept_dims, _reduced_dims(op)
    order = kept + reduced if reduced_last else reduced + kept
    if order == sorted(order):
        raise Decline("the dimensions are in order already")

    mask = mask and transpose(rewriter, mask, order)
    source = transpose(rewriter, op.source, order)
    grouped = vector.MultiReduction.create(op.kind, source, op.acc, map(order.index, reduced))
    return emit_masked(rewriter, grouped, mask)


@pattern
@through_mask
def flatten_reduction(op: vector.MultiReduction, rewriter: Rewriter, mask: Value | None) -> Value:
    """%r = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<2x3x4xf32> to vector<4xf32>
    ->
    %flat = vector.shape_cast %v : vector<2x3x4xf32> to vector<6x4xf32>
    %r = vector.multi_reduction <add>, %flat, %acc [0]
    """
    source, reduced = vector.vector_type(op.source), _reduced_dims(op)
    groups = sorted(filter(None, [op.kept_dims, reduced]))
    if len(groups) == source.rank:
        raise Decline("there is at most one dimension of each kind")
    if [dim for group in groups for dim in group] != list(range(source.rank)):
        raise Decline("the reduced dimensions are not side by side")
    require_fixed(source)

    shape = [math.prod(source.shape[dim] for dim in group) for group in groups]
    mask = mask and reshape(rewriter, mask, shape)
    flat, kept = reshape(rewriter, op.source, shape), shape_of(op.acc.type)
    acc = reshape(rewriter, op.acc, [math.prod(kept)]) if kept else op.acc
    dims = [groups.index(reduced)] if reduced else []
    result = emit_masked(rewriter, vector.MultiReduction.create(op.kind, flat, acc, dims), mask)
    return reshape(rewriter, result, kept) if kept else result


@pattern
@through_mask
def reduce_as_one_row(op: vector.MultiReduction, rewriter: Rewriter, mask: Value | None) -> Value:
    """%r = vector.multi_reduction <add>, %v, %acc [0] : vector<4xf32> to f32
    ->
    %0 = vector.multi_reduction <add>, %v', %acc' [1] : vector<1x4xf32> to vector<1xf32>
    %r = vector.extract %0[0]
    """
    source = vector.vector_type(op.source)
    if source.rank != 1:
        raise Decline("the source has several dimensions")
    if not _reduced_dims(op):
        return combine(rewriter, op.kind, op.source, op.acc, mask)

    matrix = from_extents([Extent(1), *extents(source)], source.element)
    row = rewriter.emit(vector.ShapeCast.create(op.source, matrix))
    acc = broadcast(rewriter, op.acc, from_extents([Extent(1)], source.element))
    mask = mask and broadcast(rewriter, mask, matrix.with_element(element_type(mask.type)))
    reduced = emit_masked(rewriter, vector.MultiReduction.create(op.kind, row, acc, [1]), mask)
    return extract(rewriter, reduced, 0)


@pattern
@through_mask
def combine_rows(op: vector.MultiReduction, rewriter: Rewriter, mask: Value | None) -> Value:
    """%r = vector.multi_reduction <add>, %v, %acc [0] : vector<2x4xf32> to vector<4xf32>
    ->
    %acc = arith.addf %v[i], %acc, for each i
    """
    result = op.acc
    for i in range(_count_rows(op, reduced=0)):
        row, lanes = extract(rewriter, op.source, i), mask and extract(rewriter, mask, i)
        result = combine(rewriter, op.kind, row, result, lanes)
    return result


@pattern
@through_mask
def reduce_each_row(op: vector.MultiReduction, rewriter: Rewriter, mask: Value | None) -> Value:
    """%r = vector.multi_reduction <add>, %v, %acc [1] : vector<2x4xf32> to vector<2xf32>
    ->
    %r[i] = vector.reduction <add>, %v[i], %acc[i], for each i
    """
    _count_rows(op, reduced=1)

    def total(i: int) -> Value:
        row, acc = extract(rewriter, op.source, i), extract(rewriter, op.acc, i)
        lanes = mask and extract(rewriter, mask, i)
        return emit_masked(rewriter, vector.Reduction.create(op.kind, row, acc), lanes)

    return fill(rewriter, zeros(rewriter, op.result.type), total)


def _reduced_dims(op: vector.MultiReduction) -> list[int]:
    source = vector.vector_type(op.source)
    require_arithmetic(source)
    if not can_combine(op.kind, source.element):
        raise Decline(f"{op.kind} does not combine values of {source.element}")
    return op.reduced_dims


def _count_rows(op: vector.MultiReduction, reduced: int) -> int:
    source = vector.vector_type(op.source)
    if source.rank != 2 or _reduced_dims(op) != [reduced]:
        raise Decline(f"it does not reduce just dimension {reduced} of a matrix")
    require_fixed(source, 1)
    return source.shape[0]
