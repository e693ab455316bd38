"""The order in which the patterns run: those that drop dimensions once, then the clean-up."""

from pyopt.dialects import tensor
from pyopt.dialects.linalg.canonicalize import fills
from pyopt.dialects.tensor import canonicalize as tensors
from pyopt.ir import Operation
from pyopt.rewrite import PatternSet, apply_greedily, apply_once
from pyopt.transforms.linalg.unit_dims import slices
from pyopt.transforms.linalg.unit_dims.generics import drop_unit_loops, read_init_as_input
from pyopt.transforms.linalg.unit_dims.pads import drop_unit_pad_dims
from pyopt.transforms.linalg.unit_dims.ranks import BY_RESHAPES, BY_SLICES
from pyopt.transforms.tensor import result_sizes
from pyopt.transforms.tensor.empty_tensors import rearrange_empty

by_reshapes, by_slices = (
    PatternSet(*(each.configured(ranks=ranks) for each in (drop_unit_loops, drop_unit_pad_dims)))
    for ranks in (BY_RESHAPES, BY_SLICES)
)


def fold_unit_extent_dims(root: Operation, use_slices: bool = False) -> None:
    """Ranks change through reshapes, or else through rank-reducing slices."""
    apply_once(root, by_slices if use_slices else by_reshapes)
    of_reshapes = (
        each.narrowed(kind)
        for kind in (tensor.CollapseShape, tensor.ExpandShape)
        for each in tensors.patterns.matching(kind)
    )
    clean_up = PatternSet(
        read_init_as_input,
        () if use_slices else PatternSet(slices.patterns, of_reshapes),
        fills.patterns,
        tensors.sizes.cast_into_empty,
        tensors.sizes.size_of_empty,
        tensors.sizes.constant_sizes_into_type.narrowed(tensor.Empty),
        rearrange_empty,
        result_sizes.patterns,
    )
    apply_greedily(root, clean_up)
