"""Computing only the part of a result that is used."""

from pyopt.dialects import linalg, shaped, tensor
from pyopt.dialects.shaped.grouping import groups_without
from pyopt.ir import Effect
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern
from pyopt.transforms.linalg.tiling.box import require_plain
from pyopt.transforms.linalg.tiling.structured import StructuredLoops


@pattern
def bubble_up_slice(
    slice: tensor.ExtractSlice, rewriter: Rewriter, plain_only: bool = False
) -> Replacement:
    """extract_slice (op (%a, %b)) -> op (extract_slice %a, extract_slice %b)

    A plain slice has unit strides and keeps every dimension.
    """
    if not (op := slice.source.defined_by(linalg.StructuredOp)):
        raise Decline("the source is not the result of a structured op")
    if len(op.results) != 1:
        raise Decline(f"the producer has {len(op.results)} results")
    if not op.result.has_one_use:
        raise Decline(f"the producer has {len(op.result.use_set)} uses")
    if op.all_effects() != Effect.NONE:
        raise Decline("the producer's body has effects")
    if plain_only:
        require_plain(slice)
    nest = StructuredLoops(op)
    nest.check_slice(0, slice)

    rewriter.location = op.location
    [value] = nest.restrict_within(rewriter, nest.domain(rewriter), 0, slice).values
    full_rank = slice.result.ranked_type.with_shape(shaped.static_sizes(slice.sizes))
    value = shaped.cast_to(rewriter, value, full_rank)
    if not slice.dropped_dims:
        return value
    groups = groups_without(full_rank.rank, slice.dropped_dims)
    return tensor.CollapseShape.create(value, groups, slice.result.type)
