"""The transform dialect: scripts that say which rewrites to apply to which ops."""

from pyopt.dialects.transform import vector_lowering
from pyopt.dialects.transform.base import PatternDescriptor, TransformOp
from pyopt.dialects.transform.cleanup import (
    ApplyCSE,
    ApplyDCE,
    ApplyPatterns,
    ApplyRegisteredPass,
)
from pyopt.dialects.transform.foralls import ForallToFor, ForallToParallel
from pyopt.dialects.transform.handles import (
    Cast,
    EmitRemarkAt,
    GetConsumersOfResult,
    GetParentOp,
    GetProducerOfOperand,
    MergeHandles,
    ParamConstant,
    Print,
    SplitHandle,
)
from pyopt.dialects.transform.packing import LowerPack, LowerUnPack
from pyopt.dialects.transform.patterns import CanonicalizationPatterns
from pyopt.dialects.transform.sequences import Foreach, Include, NamedSequence, Yield
from pyopt.dialects.transform.structured import (
    ConvertConv2DToImg2Col,
    DecomposeInterface,
    Generalize,
    Interchange,
    Match,
)
from pyopt.dialects.transform.tiling import (
    Fuse,
    FuseIntoContainingOp,
    TileUsingFor,
    TileUsingForall,
)
from pyopt.dialects.transform.types import is_parameter

__all__ = [
    "ApplyCSE",
    "ApplyDCE",
    "ApplyPatterns",
    "ApplyRegisteredPass",
    "CanonicalizationPatterns",
    "Cast",
    "ConvertConv2DToImg2Col",
    "DecomposeInterface",
    "EmitRemarkAt",
    "ForallToFor",
    "ForallToParallel",
    "Foreach",
    "Fuse",
    "FuseIntoContainingOp",
    "Generalize",
    "GetConsumersOfResult",
    "GetParentOp",
    "GetProducerOfOperand",
    "Include",
    "Interchange",
    "LowerPack",
    "LowerUnPack",
    "Match",
    "MergeHandles",
    "NamedSequence",
    "ParamConstant",
    "PatternDescriptor",
    "Print",
    "SplitHandle",
    "TileUsingFor",
    "TileUsingForall",
    "TransformOp",
    "Yield",
    "is_parameter",
    "vector_lowering",
]
