"""What the ops on tensors and on memrefs have in common. This is not a dialect."""

from pyopt.dialects.shaped.access import Dim, ElementRead, Rank
from pyopt.dialects.shaped.casts import Cast, Conversion, before_cast, cast_to, keeps_static_sizes
from pyopt.dialects.shaped.destinations import DestinationStyle
from pyopt.dialects.shaped.grouping import groups_of
from pyopt.dialects.shaped.reshapes import (
    Collapse,
    Expand,
    Groups,
    Reassociation,
    Reshape,
    collapsed_shape,
)
from pyopt.dialects.shaped.sizes import (
    HasResultSizes,
    dim_op,
    dynamic_result_sizes,
    dynamic_sizes,
    mixed_sizes,
    size_of,
    sizes_for,
    sizes_of,
    static_sizes,
    total_size,
    unfolded_size_of,
    verify_dynamic_size_count,
)
from pyopt.dialects.shaped.slices import (
    Box,
    Slice,
    SliceExtraction,
    bounds_fault,
    corner_of,
    rank_reduction,
)

__all__ = [
    "Box",
    "Cast",
    "Collapse",
    "Conversion",
    "DestinationStyle",
    "Dim",
    "ElementRead",
    "Expand",
    "Groups",
    "HasResultSizes",
    "Rank",
    "Reassociation",
    "Reshape",
    "Slice",
    "SliceExtraction",
    "before_cast",
    "bounds_fault",
    "cast_to",
    "collapsed_shape",
    "corner_of",
    "dim_op",
    "dynamic_result_sizes",
    "dynamic_sizes",
    "groups_of",
    "keeps_static_sizes",
    "mixed_sizes",
    "rank_reduction",
    "size_of",
    "sizes_for",
    "sizes_of",
    "static_sizes",
    "total_size",
    "unfolded_size_of",
    "verify_dynamic_size_count",
]
