"""Computing only the part of a result that is used."""

from collections.abc import Collection
from itertools import pairwise

from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir import Effect
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern
from pyopt.transforms.tiling.box import cast_to
from pyopt.transforms.tiling.structured import StructuredLoops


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
    if plain_only and (slice.dropped_dims or not slice.has_unit_strides):
        raise Decline("the slice is strided or drops a dimension")
    loops = StructuredLoops(op)
    loops.check_slice(0, slice)

    rewriter.location = op.location
    [value] = loops.restrict_within(rewriter, loops.domain(rewriter), 0, slice).values
    full_rank = slice.result.ranked_type.with_shape(shaped.static_sizes(slice.sizes))
    value = cast_to(rewriter, value, full_rank)
    if not slice.dropped_dims:
        return value
    groups = _groups_without(full_rank.rank, slice.dropped_dims)
    return tensor.CollapseShape.create(value, groups, slice.result.type)


def _groups_without(rank: int, dropped: Collection[int]) -> list[list[int]]:
    """Each dropped dimension merges with the kept one before it, or else with the first."""
    starts = [0, *[dim for dim in range(rank) if dim not in dropped][1:], rank]
    groups = [list(range(start, stop)) for start, stop in pairwise(starts)]
    return groups if len(dropped) < rank else []
