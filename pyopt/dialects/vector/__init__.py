"""The vector dialect: values of a fixed shape, which lowering maps to a machine's registers."""

from pyopt.dialects.vector.access import Extract, Insert, ScalableExtract, ScalableInsert
from pyopt.dialects.vector.common import POISON_INDEX, vector_type
from pyopt.dialects.vector.contraction import Contract
from pyopt.dialects.vector.creation import Broadcast, FromElements, Step, ToElements, VScale
from pyopt.dialects.vector.masks import ConstantMask, CreateMask, Mask, Maskable, Yield
from pyopt.dialects.vector.memory import (
    Access,
    CompressStore,
    ExpandLoad,
    Gather,
    Load,
    MaskedLoad,
    MaskedStore,
    Scatter,
    Store,
    TypeCast,
)
from pyopt.dialects.vector.printing import Print
from pyopt.dialects.vector.products import FMA, OuterProduct
from pyopt.dialects.vector.rearrangements import (
    BitCast,
    Deinterleave,
    Interleave,
    ShapeCast,
    Shuffle,
    Transpose,
)
from pyopt.dialects.vector.reductions import MultiReduction, Reduction, Scan
from pyopt.dialects.vector.slices import ExtractStridedSlice, InsertStridedSlice
from pyopt.dialects.vector.transfers import Transfer, TransferRead, TransferWrite

__all__ = [
    "FMA",
    "POISON_INDEX",
    "Access",
    "BitCast",
    "Broadcast",
    "CompressStore",
    "ConstantMask",
    "Contract",
    "CreateMask",
    "Deinterleave",
    "ExpandLoad",
    "Extract",
    "ExtractStridedSlice",
    "FromElements",
    "Gather",
    "Insert",
    "InsertStridedSlice",
    "Interleave",
    "Load",
    "Mask",
    "Maskable",
    "MaskedLoad",
    "MaskedStore",
    "MultiReduction",
    "OuterProduct",
    "Print",
    "Reduction",
    "ScalableExtract",
    "ScalableInsert",
    "Scan",
    "Scatter",
    "ShapeCast",
    "Shuffle",
    "Step",
    "Store",
    "ToElements",
    "Transfer",
    "TransferRead",
    "TransferWrite",
    "Transpose",
    "TypeCast",
    "VScale",
    "Yield",
    "vector_type",
]
