"""A slice may add or drop dimensions of size 1, so it needs no reshape that only does that."""

from pyopt.dialects import shaped, tensor
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, producer
from pyopt.transforms.linalg.tiling.slices import slice_before_collapsing, slice_before_expanding

patterns = PatternSet()
bubbling_up = PatternSet(slice_before_expanding, slice_before_collapsing)


@patterns.add
def extract_all_dims(op: tensor.ExpandShape, rewriter: Rewriter) -> Replacement:
    """expand_shape (extract_slice %a[..][1, 4] : 4) : 1x4 -> extract_slice %a[..][1, 4] : 1x4"""
    extract = producer(op.source, tensor.ExtractSlice)
    _check_restores(op, extract)
    return tensor.ExtractSlice.create(extract.source, *extract.box, op.result.type)


@patterns.add
def extract_fewer_dims(op: tensor.CollapseShape, rewriter: Rewriter) -> Replacement:
    """collapse_shape (extract_slice %a : 1x4) : 4 -> extract_slice %a : 4"""
    extract = producer(op.source, tensor.ExtractSlice)
    if not extract.result.has_one_use:
        raise Decline("the slice has other users")
    _check_only_units(op)
    return tensor.ExtractSlice.create(extract.source, *extract.box, op.result.type)


@patterns.add
def insert_all_dims(op: tensor.SliceInsertion, rewriter: Rewriter) -> Replacement:
    """insert_slice (collapse_shape %a : 1x4) into %b[..][1, 4] -> insert_slice %a into %b"""
    collapse = producer(op.source, tensor.CollapseShape)
    _check_restores(collapse, op)
    return op.create(collapse.source, op.dest, *op.box)


@patterns.add
def insert_fewer_dims(op: tensor.SliceInsertion, rewriter: Rewriter) -> None:
    """insert_slice (expand_shape %a : 4 into 1x4) into %b -> insert_slice %a into %b"""
    expand = producer(op.source, tensor.ExpandShape)
    _check_only_units(expand)
    rewriter.update(op, source=expand.source)


def _check_only_units(reshape: shaped.Reassociation) -> None:
    shapes = reshape.expanded.ranked_type.shape, reshape.collapsed.ranked_type.shape
    if shaped.rank_reduction(*shapes) is None:
        raise Decline("the reshape concerns more than dimensions of size 1")


def _check_restores(reshape: shaped.Reassociation, slice: shaped.Slice) -> None:
    if reshape.expanded.ranked_type.shape != shaped.static_sizes(slice.sizes):
        raise Decline("the reshape's dimensions are not those that the slice leaves out")
