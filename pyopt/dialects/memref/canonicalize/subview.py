"""Subviews."""

from pyopt.dialects.memref import SubView, memref_type
from pyopt.dialects.memref.canonicalize.casts import cast_back
from pyopt.dialects.memref.layout import is_fully_static
from pyopt.dialects.memref.subview import subview_fault, subview_type
from pyopt.dialects.shaped import Box, cast_to
from pyopt.dialects.shaped.guards import box_with_constants, forgetful_cast, require_in_bounds
from pyopt.ir import Value
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold

patterns = PatternSet()


@fold
def subview_of_same_type(op: SubView) -> Folded:
    """subview %m -> %m, if their one type is fully static or it repeats the sizes of %m."""
    if op.source.type is not op.result.type:
        return None
    first = op.source.defined_by(SubView)
    repeats = first and first.sizes == op.sizes and op.has_zero_offsets and op.has_unit_strides
    return op.source if repeats or is_fully_static(memref_type(op.result)) else None


@patterns.add
def subview_constant_box(op: SubView, rewriter: Rewriter) -> Replacement:
    """subview %m[%c0] [%c4] [%c1] -> cast (subview %m[0] [4] [1])"""
    return _retake(rewriter, op, op.source, box_with_constants(op))


@patterns.add
def subview_of_cast(op: SubView, rewriter: Rewriter) -> Replacement:
    """subview (cast %m) -> cast (subview %m)"""
    if any(operand.constant is not None for operand in op.operands):
        raise Decline("the constant operands come first")
    source = forgetful_cast(op.source).source
    require_in_bounds(source, op.box)
    return _retake(rewriter, op, source, op.box)


def _retake(rewriter: Rewriter, op: SubView, source: Value, box: Box) -> Replacement:
    """A subview that drops the same dimensions as `op`, under the type of `op`."""
    if 0 in box.strides:
        raise Decline("a stride is 0")
    dropped = op.dropped_dims
    full = subview_type(memref_type(source), *box)
    if fault := subview_fault(full, subview_type(memref_type(source), *box, dropped)):
        raise Decline(f"the new subview would not verify: {fault}")
    return cast_back(rewriter, SubView.create(source, *box, dropped), op)


@patterns.add
def subview_of_everything(op: SubView, rewriter: Rewriter) -> Replacement:
    """subview %m[0, 0] [4, 8] [1, 1] : memref<4x8xf32> -> %m"""
    source = memref_type(op.source)
    if source.rank != op.result.ranked_type.rank:
        raise Decline("the subview drops a dimension")
    is_whole = tuple(map(as_mixed, op.sizes)) == source.shape
    if not (is_whole and op.has_zero_offsets and op.has_unit_strides):
        raise Decline("the subview is not known to cover its source")
    return cast_to(rewriter, op.source, op.result.type)
