"""Masks of several dimensions become masks of rows, and those become comparisons."""

from pyopt.analysis.ranges import fits_in
from pyopt.dialects import arith, shaped, vector
from pyopt.dialects.vector.builders import broadcast, fill, insert, select, zeros
from pyopt.dialects.vector.common import mask_type, part_type
from pyopt.dialects.vector.guards import require_fixed, require_unmasked
from pyopt.ir import Operation, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import i32, i64
from pyopt.rewrite import Decline, PatternSet, Rewriter, pattern

patterns = PatternSet()


@patterns.add
def unroll_create_mask(op: vector.CreateMask, rewriter: Rewriter) -> Value:
    """%r = vector.create_mask %m, %n : vector<2x4xi1>
    ->
    %row = vector.create_mask %n : vector<4xi1>
    %r[i] = arith.select (i < %m), %row, %false, for each i
    """
    type = vector.vector_type(op.result)
    if type.rank <= 1:
        raise Decline("the mask is a single row")
    require_fixed(type, 1)

    count, *others = op.sizes
    on = rewriter.emit(vector.CreateMask.create(others, part_type(type)))
    off = zeros(rewriter, on.type)

    def row(i: int) -> Value:
        is_on = rewriter.emit(arith.CmpI.create("slt", rewriter.constant(i), count))
        return select(rewriter, is_on, on, off)

    return fill(rewriter, zeros(rewriter, type), row)


@patterns.add
def lower_constant_mask(op: vector.ConstantMask, rewriter: Rewriter) -> Operation | Value:
    """%r = vector.constant_mask [2] : vector<3xi1>
    ->
    %r = arith.constant dense<[true, true, false]>
    """
    type, (count, *others) = vector.vector_type(op.result), op.sizes
    if type.rank <= 1:
        lanes = [int(i < count) for i in range(type.size)]
        return arith.Constant.create(DenseElementsAttr.from_numbers(type, lanes))
    require_fixed(type, 1)

    row = rewriter.emit(vector.ConstantMask.create(others, part_type(type)))
    result = zeros(rewriter, type)
    for i in range(count):
        result = insert(rewriter, row, result, i)
    return result


def materialization(narrow_indices: bool | None = False) -> PatternSet:
    return PatternSet(compare_lanes.configured(narrow_indices=narrow_indices), mask_overrun)


@pattern
def compare_lanes(
    op: vector.CreateMask, rewriter: Rewriter, *, narrow_indices: bool | None
) -> Operation:
    """%r = vector.create_mask %n : vector<3xi1>
    ->
    %r = arith.cmpi slt, dense<[0, 1, 2]>, (vector.broadcast %n)

    Lanes are counted in 32 bits, which is faster, unless `narrow_indices` is False. True promises
    that the size fits. Without that promise, a size that may not fit is clamped first.
    """
    type = vector.vector_type(op.result).with_element(i64 if narrow_indices is False else i32)
    if type.rank > 1:
        raise Decline("the mask has several rows")
    require_fixed(type)

    lanes = rewriter.constant(DenseElementsAttr.from_numbers(type, range(type.size)))
    [size] = op.sizes
    if narrow_indices is None and not fits_in(size, 32):
        size = rewriter.emit(arith.MinSI.create(size, rewriter.constant(type.size)))
        size = rewriter.emit(arith.MaxSI.create(size, rewriter.constant(0)))
    count = rewriter.emit(arith.IndexCast.create(size, type.element))
    return arith.CmpI.create("slt", lanes, broadcast(rewriter, count, type))


@pattern
def mask_overrun(op: vector.Transfer, rewriter: Rewriter) -> None:
    """vector.transfer_read %m[%i], %padding
    ->
    %mask = vector.create_mask (size of %m - %i)
    vector.transfer_read %m[%i], %padding, %mask {in_bounds = [true]}
    """
    require_unmasked(op)
    if not op.has_out_of_bounds_dim:
        raise Decline("the transfer is in bounds")
    if op.vector_type.rank != 1 or op.broadcast_dims:
        raise Decline("the vector is not a single row of the base")

    [dim] = op.permutation_map.selected_dims
    size = rewriter.as_value(shaped.size_of(rewriter, op.base, dim))
    room = rewriter.emit(arith.SubI.create(size, op.indices[dim]))
    mask = rewriter.emit(vector.CreateMask.create([room], mask_type(op.vector_type)))
    if op.mask:
        mask = rewriter.emit(arith.AndI.create(mask, op.mask))
    rewriter.update(op, mask=mask, in_bounds=[True])
