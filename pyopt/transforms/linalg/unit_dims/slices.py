"""Slices drop their dimensions of size 1, and a reshape that may cancel out makes up for it."""

from itertools import pairwise

from pyopt.dialects import scf, shaped, tensor
from pyopt.ir import Value
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter
from pyopt.transforms.linalg.unit_dims.ranks import has_plain_layout
from pyopt.transforms.tensor.reshaping import expand_to

patterns = PatternSet()


def _groups_without_units(part: Value) -> shaped.Groups:
    """Each 1 joins the dimension after it; trailing ones join the last that stays."""
    shape = part.ranked_type.shape
    if 1 not in shape:
        raise Decline("the slice has no dimension of size 1")
    if not has_plain_layout(part.type):
        raise Decline("the slice has an encoding")
    stops = [dim + 1 for dim, size in enumerate(shape) if size != 1]
    return [range(start, stop) for start, stop in pairwise([0, *stops[:-1], len(shape)]) if stops]


@patterns.add
def extract_without_units(op: tensor.ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice %x : 1x4 -> expand(extract_slice %x : 4)"""
    groups = _groups_without_units(op.result)
    type = tensor.CollapseShape.collapsed_type(op.result.ranked_type, groups)
    part = tensor.ExtractSlice.create(op.source, op.offsets, op.sizes, op.strides, type)
    return expand_to(rewriter, rewriter.emit(part), groups, op.result.ranked_type)


@patterns.add
def insert_without_units(op: tensor.SliceInsertion, rewriter: Rewriter) -> Replacement:
    """insert_slice (%x : 1x4) into %y -> insert_slice (collapse %x : 4) into %y"""
    groups = _groups_without_units(op.source)
    outside = rewriter.before(scf.outside_in_parallel(op))
    part = outside.emit(tensor.CollapseShape.create(op.source, groups))
    return op.create(part, op.dest, op.offsets, op.sizes, op.strides)
