"""`tensor.pad` without the dimensions of size 1 that it leaves alone."""

from pyopt.dialects import shaped, tensor
from pyopt.ir import Mixed
from pyopt.ir.permutations import without
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern
from pyopt.transforms.linalg.unit_dims.ranks import BY_SLICES, RankChange, has_plain_layout
from pyopt.transforms.tensor.empty_tensors import empty_like
from pyopt.transforms.tensor.reshaping import require_consistent


@pattern
def drop_unit_pad_dims(op: tensor.Pad, rewriter: Rewriter, *, ranks: RankChange) -> Replacement:
    """pad %x low[0, 1] high[0, 1] : 1x4 -> expand(pad (collapse %x : 4) low[1] high[1])"""
    if not has_plain_layout(op.source.type) or not has_plain_layout(op.result.type):
        raise Decline("a tensor has an encoding")
    if op.uniform_padding is None:
        raise Decline("the padding depends on the position")
    require_consistent(op)
    low, high = list(map(as_mixed, op.low)), list(map(as_mixed, op.high))
    dimensions = enumerate(zip(op.source.ranked_type.shape, low, high, strict=True))
    units = frozenset(dim for dim, extents in dimensions if extents == (1, 0, 0))
    if not units:
        raise Decline("no dimension of size 1 goes unpadded")
    if any(op.result.ranked_type.shape[dim] != 1 for dim in units):
        raise Decline("the result's type hides that a dimension keeps the size 1")

    source = ranks.drop(rewriter, op.source, units)
    padding = op.padding_outside(rewriter)
    type = op.result.ranked_type.with_shape(without(op.result.ranked_type.shape, units))
    low, high = without(low, units), without(high, units)
    padded = rewriter.emit(tensor.Pad.create(source, low, high, padding, type, nofold=op.nofold))
    model = op.result
    if ranks is BY_SLICES:  # which insert into their model
        sizes: list[Mixed] = shaped.sizes_of(rewriter, padded)
        for dim in sorted(units):
            sizes.insert(dim, 1)
        model = empty_like(rewriter, padded, sizes)
    return ranks.restore(rewriter, padded, units, model)
