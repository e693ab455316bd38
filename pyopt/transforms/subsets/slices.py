"""A slice of a slice, in each combination of extracting and inserting."""

from pyopt.dialects import affine, scf, shaped, tensor
from pyopt.ir.affine import Symbol
from pyopt.ir.permutations import without
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, pattern, producer
from pyopt.transforms.linalg.tiling.box import as_box, is_whole, spans_of
from pyopt.transforms.linalg.tiling.slices import merge_slices
from pyopt.transforms.vector.slices import patterns as through_transfers


@pattern
def insert_directly(op: tensor.SliceInsertion, rewriter: Rewriter) -> Replacement:
    """insert_slice (insert_slice %a into %b, all of it) into %c -> insert_slice %a into %c"""
    first = producer(op.source, tensor.InsertSlice)
    if not op.has_unit_strides or not first.has_unit_strides:
        raise Decline("a slice is strided")
    if op.kept_sizes != first.sizes:
        raise Decline("the first insertion may leave elements of its destination")
    outside, inner = rewriter.before(scf.outside_in_parallel(op)), iter(first.offsets)
    offsets = []
    for dim, offset in enumerate(op.offsets):
        terms = offset, 0 if dim in op.dropped_dims else next(inner)
        offsets.append(affine.composed_apply(outside, Symbol(0) + Symbol(1), terms))
    return op.create(first.source, op.dest, offsets, op.sizes, op.strides)


@pattern
def insert_without_expanding(op: tensor.SliceInsertion, rewriter: Rewriter) -> Replacement:
    """insert_slice (insert_slice %a : 4 into 1x4) into %c -> insert_slice %a into %c"""
    first = producer(op.source, tensor.InsertSlice)
    if not op.has_unit_strides or not first.has_unit_strides:
        raise Decline("a slice is strided")
    if not first.dest.ranked_type.is_static or not _only_adds_dims(first):
        raise Decline("the first insertion does more than add static dimensions of size 1")
    return op.create(first.source, op.dest, *op.box)


@pattern
def extract_without_expanding(op: tensor.ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice (insert_slice %a : 8 into 1x8) : 4 -> extract_slice %a : 4"""
    insert = producer(op.source, tensor.InsertSlice)
    if not op.dropped_dims or not insert.dropped_dims <= op.dropped_dims:
        raise Decline("the slice does not drop the dimensions that the insertion adds")
    if not insert.result.has_one_use or not _only_adds_dims(insert):
        raise Decline("the insertion has other users, or does more than add dimensions")
    spans = without(spans_of(op), insert.dropped_dims)
    return tensor.ExtractSlice.create(insert.source, *as_box(spans), op.result.type)


@pattern
def extract_with_rank(op: tensor.InsertSlice, rewriter: Rewriter) -> Replacement:
    """insert_slice (extract_slice %a : 8) into 1x8 -> extract_slice %a : 1x8"""
    extract = producer(op.source, tensor.ExtractSlice)
    if not extract.result.has_one_use or not _only_adds_dims(op):
        raise Decline("the slice has other users, or the insertion does more than add dimensions")
    if shaped.rank_reduction(shaped.static_sizes(extract.sizes), op.dest.ranked_type.shape) is None:
        raise Decline("the insertion adds a dimension that the slice did not drop")
    return tensor.ExtractSlice.create(extract.source, *extract.box, op.result.type)


def _only_adds_dims(op: tensor.InsertSlice) -> bool:
    spans = enumerate(zip(spans_of(op), op.dest.ranked_type.shape, strict=True))
    return all(is_whole(span, op.dest, dim, extent) for dim, (span, extent) in spans)


subset_folds = PatternSet(through_transfers, insert_directly)
consecutive = PatternSet(merge_slices, insert_without_expanding)
rank_expansions = PatternSet(extract_without_expanding, extract_with_rank)
