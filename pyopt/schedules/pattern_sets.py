"""The patterns that each op in the body of `transform.apply_patterns` stands for."""

from pyopt.dialects import transform
from pyopt.ir import Operation
from pyopt.rewrite import PatternSet
from pyopt.rewrite.named import named_patterns

# By name, so that a script imports only the sets that it applies.
PATTERN_SETS: dict[type[Operation], str] = {
    transform.CanonicalizationPatterns: "pyopt.dialects:canonical_patterns",
    transform.TilingCanonicalization: "pyopt.transforms.linalg.tiling.cleanup:patterns",
    transform.EraseUnnecessaryInputs: "pyopt.transforms.linalg.inputs:unnecessary_inputs",
    transform.FoldAddIntoDest: "pyopt.transforms.linalg.contractions:add_into_destination",
    transform.FoldPackUnpackIntoEmpty: "pyopt.transforms.linalg.packing.folds:relayout_of_empty",
    transform.FoldUnitDimsViaReshapes: "pyopt.transforms.linalg.unit_dims.sweep:by_reshapes",
    transform.FoldUnitDimsViaSlices: "pyopt.transforms.linalg.unit_dims.sweep:by_slices",
    transform.DecomposePackUnpack: "pyopt.transforms.linalg.packing.simple:as_tiles",
    transform.DecomposePad: "pyopt.transforms.tensor.destinations:decompose_pad",
    transform.BubbleUpExtractSlice: "pyopt.transforms.subsets.reshapes:bubbling_up",
    transform.DecomposeConcat: "pyopt.transforms.tensor.destinations:decompose_concat",
    transform.FoldTensorEmpty: "pyopt.transforms.tensor.empty_tensors:rearrange_empty",
    transform.FoldTensorSubsetOps: "pyopt.transforms.subsets.slices:subset_folds",
    transform.FoldIntoPackAndUnpack: "pyopt.transforms.linalg.packing.folds:patterns",
    transform.MergeConsecutiveSlices: "pyopt.transforms.subsets.slices:consecutive",
    transform.DropRankExpansions: "pyopt.transforms.subsets.slices:rank_expansions",
    transform.FoldReshapesIntoSlices: "pyopt.transforms.subsets.reshapes:patterns",
    transform.AllocToAlloca: "pyopt.transforms.memref.allocations:to_allocas",
    transform.FoldMemRefAliasOps: "pyopt.transforms.memref.accesses:patterns",
    transform.ExpandStridedMetadata: "pyopt.transforms.memref.metadata:patterns",
    transform.ResolveResultDims: "pyopt.transforms.tensor.result_sizes:patterns",
    transform.LowerContraction: "pyopt.conversions.vector.contractions:patterns",
    transform.LowerMultiReduction: "pyopt.conversions.vector.reductions:patterns",
    transform.LowerTranspose: "pyopt.conversions.vector.transposes:patterns",
    transform.LowerTransfer: "pyopt.conversions.vector.loads:patterns",
    transform.TransferToSCF: "pyopt.conversions.vector.to_scf:patterns",
    transform.SplitTransfer: "pyopt.transforms.vector.splitting:patterns",
    transform.TransferPermutation: "pyopt.conversions.vector.permutations:patterns",
    transform.LowerOuterProduct: "pyopt.conversions.vector.outer_products:lower_outer_product",
    transform.LowerBroadcast: "pyopt.conversions.vector.broadcasts:lower_broadcast",
    transform.LowerShapeCast: "pyopt.conversions.vector.shape_casts:lower_shape_cast",
    transform.LowerMasks: "pyopt.conversions.vector.masks:patterns",
    transform.LowerCreateMask: "pyopt.conversions.vector.masks:patterns",
    transform.MaterializeMasks: "pyopt.conversions.vector.masks:materialization",
    transform.LowerMaskedTransfers: "pyopt.conversions.vector.masked_ops:accesses",
    transform.LowerScan: "pyopt.conversions.vector.scans:lower_scan",
    transform.LowerBitCast: "pyopt.conversions.vector.rows:unroll_bitcast",
    transform.LowerGather: "pyopt.conversions.vector.rows:unroll_gather",
    transform.LowerInterleave: "pyopt.conversions.vector.rows:unroll_interleave",
    transform.InterleaveToShuffle: "pyopt.conversions.vector.rows:interleave_by_shuffle",
    transform.UnrollFromElements: "pyopt.conversions.vector.rows:unroll_from_elements",
    transform.UnrollToElements: "pyopt.conversions.vector.rows:unroll_to_elements",
    transform.ReductionToContract: "pyopt.transforms.vector.contractions:patterns",
    transform.FoldArithExtension: "pyopt.transforms.vector.contractions:absorb_extensions",
    transform.SinkOps: "pyopt.transforms.vector.sinking:patterns",
    transform.CastAwayLeadingOnes: "pyopt.transforms.vector.leading_ones:patterns",
    transform.RankReducingSubviews: "pyopt.transforms.vector.unit_dims:transfer_without_unit_dims",
    transform.FoldSlicesIntoTransfers: "pyopt.transforms.vector.slices:patterns",
    transform.PadVectorization: "pyopt.transforms.linalg.vectorize.pads:patterns",
}


def patterns_of(descriptor: Operation) -> PatternSet:
    """The descriptor's properties are the options of its set."""
    own = descriptor.patterns if isinstance(descriptor, transform.PatternDescriptor) else ""
    if not (name := own or PATTERN_SETS.get(type(descriptor))):
        raise descriptor.error("is not among the sets of patterns that pyopt has")
    options = {each.name: getattr(descriptor, each.name) for each in descriptor.schema.properties}
    return named_patterns(name, **options)
