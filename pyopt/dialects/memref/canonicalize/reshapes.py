"""Reshapes of casts. `shaped` has the patterns for two reshapes in a row."""

from pyopt.dialects.memref import CollapseShape, ExpandShape, memref_type
from pyopt.dialects.memref.canonicalize.casts import cast_back
from pyopt.dialects.memref.reshapes import collapsed_type, expanded_type
from pyopt.dialects.shaped import collapsed_shape, static_sizes, with_constants
from pyopt.dialects.shaped.guards import forgetful_cast
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter

patterns = PatternSet()


@patterns.add
def collapse_of_cast(op: CollapseShape, rewriter: Rewriter) -> Replacement | None:
    """collapse_shape (cast %m) -> cast (collapse_shape %m)"""
    source = forgetful_cast(op.source).source
    if (type := collapsed_type(memref_type(source), op.groups)) is None:
        raise Decline("the cast's source is not contiguous")
    if type is not op.result.type:
        return cast_back(rewriter, op.create(source, op.groups, type), op)
    rewriter.update(op, source=source)
    return None


@patterns.add
def expand_of_cast(op: ExpandShape, rewriter: Rewriter) -> Replacement | None:
    """expand_shape (cast %m) -> cast (expand_shape %m)"""
    source = forgetful_cast(op.source).source
    sizes = with_constants(op.output_shape)
    if collapsed_shape(static_sizes(sizes), op.groups) != source.ranked_type.shape:
        raise Decline("the sizes do not add up to those in the type of the cast's source")
    type = expanded_type(memref_type(source), op.groups, static_sizes(sizes))
    if type is not op.result.type:
        return cast_back(rewriter, op.create(source, op.groups, type, sizes), op)
    rewriter.update(op, source=source)
    return None
