"""Slices that do nothing vanish, and the others get the most static types that they can."""

from collections.abc import Sequence

from pyopt.dialects.shaped import Box, Slice, before_cast, cast_to, dynamic_sizes, static_sizes
from pyopt.dialects.shaped.guards import box_with_constants, forgetful_cast, require_in_bounds
from pyopt.dialects.tensor import Cast, ExtractSlice, InsertSlice, SliceInsertion
from pyopt.ir import DYNAMIC, Mixed
from pyopt.ir.permutations import without
from pyopt.ir.types import RankedType
from pyopt.ir.values import constant_int
from pyopt.rewrite import (
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


@fold
def slice_of_everything(op: ExtractSlice | InsertSlice) -> Folded:
    return op.source if op.is_identity else None


@fold
def extract_what_was_inserted(op: ExtractSlice) -> Folded:
    insert = op.source.defined_by(InsertSlice)
    return insert.source if insert and _is_same_part(insert, op) else None


@fold
def overwrite_insertion(op: InsertSlice) -> Folded:
    earlier = op.dest.defined_by(InsertSlice)
    if not earlier or not _is_same_part(earlier, op):
        return None
    return Revised(dest=earlier.dest)


@fold
def insert_what_was_extracted(op: InsertSlice) -> Folded:
    extract = op.source.defined_by(ExtractSlice)
    return op.dest if extract and extract.source is op.dest and extract.box == op.box else None


@fold
def insert_nothing(op: InsertSlice) -> Folded:
    return op.dest if 0 in map(constant_int, op.sizes) else None


def _is_same_part(first: Slice, second: Slice) -> bool:
    return first.part.type is second.part.type and first.box == second.box


@patterns.add
def extract_constant_box(op: ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice %x[%c1] [%c4] [1] : ? -> cast(extract_slice %x[1] [4] [1] : 4)"""
    box = box_with_constants(op)
    part = rewriter.emit(ExtractSlice.create(op.source, *box, _part_type(op, box.sizes)))
    return cast_to(rewriter, part, op.result.type)


@patterns.add
def extract_slice_before_cast(op: ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice(cast(%x : 8 to ?)) -> extract_slice(%x)"""
    source = forgetful_cast(op.source).source
    _require_no_constant_values(op)
    require_in_bounds(source, op.box)
    return ExtractSlice.create(source, *op.box, op.result.type)


@patterns.add
def cast_into_extract_slice(op: Cast, rewriter: Rewriter) -> Replacement:
    """cast(extract_slice %x[0] [%n] [1] : ? to 4) -> extract_slice %x[0] [4] [1]"""
    extract = producer(op.source, ExtractSlice)
    if not op.only_refines or op.source.type is op.result.type:
        raise Decline("the cast does more than add sizes")
    box = _box_for_part(extract, op.result.ranked_type)
    require_in_bounds(extract.source, box)
    return ExtractSlice.create(extract.source, *box, op.result.type)


@patterns.add
def insert_constant_box(op: SliceInsertion, rewriter: Rewriter) -> Replacement:
    """insert_slice %x : ? into %y[%c1] [%c4] [1] -> insert_slice cast(%x) : 4 into %y[1] [4] [1]"""
    box = box_with_constants(op)
    # The region that holds a parallel insertion may hold nothing else.
    outside = rewriter if op.results or not op.parent else rewriter.before(op.parent)
    return op.create(cast_to(outside, op.source, _part_type(op, box.sizes)), op.dest, *box)


@patterns.add
def insert_slice_before_casts(op: SliceInsertion, rewriter: Rewriter) -> Replacement:
    """insert_slice cast(%x) into cast(%y) -> cast(insert_slice %x into %y)"""
    source, dest = before_cast(op.source), before_cast(op.dest)
    if source is op.source and dest is op.dest:
        raise Decline("no operand comes from a cast that only forgets sizes")
    _require_no_constant_values(op)
    old, new = op.source.ranked_type.shape, source.ranked_type.shape
    if DYNAMIC in new and old[(first := new.index(DYNAMIC)) :] != new[first:]:
        raise Decline("the cast hides a size that follows a dynamic one")
    box = _box_for_part(op, source.ranked_type)
    require_in_bounds(dest, box)
    inserted = rewriter.insert(op.create(source, dest, *box))
    return [cast_to(rewriter, result, op.dest.type) for result in inserted.results]


def _require_no_constant_values(op: Slice) -> None:
    values = dynamic_sizes([*op.offsets, *op.sizes, *op.strides])
    if any(constant_int(value) is not None for value in values):
        raise Decline("an offset, size or stride is a constant that has not been folded")


def _part_type(op: Slice, sizes: Sequence[Mixed]) -> RankedType:
    """The part's type under new sizes. It leaves out the dimensions that it did before."""
    return op.part.ranked_type.with_shape(without(static_sizes(sizes), op.dropped_dims))


def _box_for_part(op: Slice, part: RankedType) -> Box:
    """The op's box, with the static sizes of a more precise type for its part."""
    sizes = op.sizes
    kept = without(range(len(sizes)), op.dropped_dims)
    for dim, size in zip(kept, part.shape, strict=True):
        if size != DYNAMIC:
            sizes[dim] = size
    return op.box._replace(sizes=sizes)
