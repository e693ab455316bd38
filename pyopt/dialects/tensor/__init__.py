"""The tensor dialect: making, slicing, reshaping and querying immutable arrays."""

from pyopt.dialects.tensor.access import Extract, Insert
from pyopt.dialects.tensor.casts import Bitcast, Cast
from pyopt.dialects.tensor.creation import Concat, Empty, FromElements, Splat
from pyopt.dialects.tensor.gathering import Gather, Scatter
from pyopt.dialects.tensor.generation import Generate, Pad, Yield
from pyopt.dialects.tensor.reshapes import CollapseShape, ExpandShape, Reshape
from pyopt.dialects.tensor.sizes import Dim, Rank
from pyopt.dialects.tensor.slices import (
    ExtractSlice,
    InsertSlice,
    ParallelInsertSlice,
    SliceInsertion,
)

__all__ = [
    "Bitcast",
    "Cast",
    "CollapseShape",
    "Concat",
    "Dim",
    "Empty",
    "ExpandShape",
    "Extract",
    "ExtractSlice",
    "FromElements",
    "Gather",
    "Generate",
    "Insert",
    "InsertSlice",
    "Pad",
    "ParallelInsertSlice",
    "Rank",
    "Reshape",
    "Scatter",
    "SliceInsertion",
    "Splat",
    "Yield",
]
