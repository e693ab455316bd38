"""A slice of a tensor that is cheap to make is made directly."""

from pyopt.dialects import linalg, tensor
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern, producer
from pyopt.transforms.linalg.tiling.kinds import compute_slice, loops_of


@pattern
def slice_before_filling(op: tensor.ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice (fill %v, %a) -> fill %v, (extract_slice %a)"""
    fill = producer(op.source, linalg.Fill)
    if not fill.result.has_one_use:
        raise Decline("the fill has other users")
    part = rewriter.emit(tensor.ExtractSlice.create(fill.init, *op.box, op.result.type))
    return linalg.Fill.create([fill.value], [part])


@pattern
def slice_before_padding(op: tensor.ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice (pad %a) -> pad (extract_slice %a), or just padding"""
    loops_of(producer(op.source, tensor.Pad)).check_slice(0, op)
    return compute_slice(rewriter, op.source, op, {})[1]
