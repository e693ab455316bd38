"""The transform dialect: scripts that say which rewrites to apply to which ops."""

from pyopt.dialects.transform import bufferization, vector_lowering, vectorizing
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
    EmitParamAsRemark,
    EmitRemarkAt,
    GetConsumersOfResult,
    GetParentOp,
    GetProducerOfOperand,
    MergeHandles,
    NumAssociations,
    ParamConstant,
    Print,
    Select,
    SplitHandle,
)
from pyopt.dialects.transform.loops import ApplyLICM, HoistLoopInvariantSubsets, Peel, Unroll
from pyopt.dialects.transform.matchers import CollectMatching, ForeachMatch, MatchOperationName
from pyopt.dialects.transform.named_ops import (
    Decompose,
    Specialize,
    TransposeConv2D,
    TransposeMatmul,
)
from pyopt.dialects.transform.operands import (
    EliminateEmptyTensors,
    Pad,
    Promote,
    RewriteInDestinationPassingStyle,
)
from pyopt.dialects.transform.packing import LowerPack, LowerUnPack, Pack, PackTranspose
from pyopt.dialects.transform.patterns import CanonicalizationPatterns
from pyopt.dialects.transform.reductions import (
    SplitReduction,
    TileReductionUsingFor,
    TileReductionUsingForall,
)
from pyopt.dialects.transform.sequences import (
    Foreach,
    Include,
    InlineSequence,
    NamedSequence,
    Yield,
)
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
from pyopt.dialects.transform.values import GetDefiningOp, GetOperand, GetResult

__all__ = [
    "ApplyCSE",
    "ApplyDCE",
    "ApplyLICM",
    "ApplyPatterns",
    "ApplyRegisteredPass",
    "CanonicalizationPatterns",
    "Cast",
    "CollectMatching",
    "ConvertConv2DToImg2Col",
    "Decompose",
    "DecomposeInterface",
    "EliminateEmptyTensors",
    "EmitParamAsRemark",
    "EmitRemarkAt",
    "ForallToFor",
    "ForallToParallel",
    "Foreach",
    "ForeachMatch",
    "Fuse",
    "FuseIntoContainingOp",
    "Generalize",
    "GetConsumersOfResult",
    "GetDefiningOp",
    "GetOperand",
    "GetParentOp",
    "GetProducerOfOperand",
    "GetResult",
    "HoistLoopInvariantSubsets",
    "Include",
    "InlineSequence",
    "Interchange",
    "LowerPack",
    "LowerUnPack",
    "Match",
    "MatchOperationName",
    "MergeHandles",
    "NamedSequence",
    "NumAssociations",
    "Pack",
    "PackTranspose",
    "Pad",
    "ParamConstant",
    "PatternDescriptor",
    "Peel",
    "Print",
    "Promote",
    "RewriteInDestinationPassingStyle",
    "Select",
    "Specialize",
    "SplitHandle",
    "SplitReduction",
    "TileReductionUsingFor",
    "TileReductionUsingForall",
    "TileUsingFor",
    "TileUsingForall",
    "TransformOp",
    "TransposeConv2D",
    "TransposeMatmul",
    "Unroll",
    "Yield",
    "bufferization",
    "is_parameter",
    "vector_lowering",
    "vectorizing",
]
