"""The transform dialect: scripts that say which rewrites to apply to which ops."""

from pyopt.dialects.transform.base import PatternDescriptor, TransformOp
from pyopt.dialects.transform.cleanup import (
    ApplyCSE,
    ApplyDCE,
    ApplyPatterns,
    ApplyRegisteredPass,
)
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
from pyopt.dialects.transform.patterns import CanonicalizationPatterns
from pyopt.dialects.transform.sequences import Foreach, Include, NamedSequence, Yield
from pyopt.dialects.transform.structured import (
    ConvertConv2DToImg2Col,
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
    "EmitRemarkAt",
    "Foreach",
    "Fuse",
    "FuseIntoContainingOp",
    "Generalize",
    "GetConsumersOfResult",
    "GetParentOp",
    "GetProducerOfOperand",
    "Include",
    "Interchange",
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
]
