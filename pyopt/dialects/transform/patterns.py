"""The sets of patterns that `transform.apply_patterns` can hold."""

from pyopt.dialects.transform.base import PatternDescriptor
from pyopt.ir.attribute_kinds import BOOL, I64
from pyopt.ir.fields import OptionalProperty, Property

_PREFIX = "transform.apply_patterns"


class CanonicalizationPatterns(PatternDescriptor, name=f"{_PREFIX}.canonicalization"):
    """The patterns of `--canonicalize`."""


class TilingCanonicalization(PatternDescriptor, name=f"{_PREFIX}.linalg.tiling_canonicalization"):
    """The canonical patterns of the ops that tiling leaves behind."""


class EraseUnnecessaryInputs(PatternDescriptor, name=f"{_PREFIX}.linalg.erase_unnecessary_inputs"):
    """Drops the inputs of a `linalg.generic` that are unread or repeated."""


class FoldAddIntoDest(PatternDescriptor, name=f"{_PREFIX}.linalg.fold_add_into_dest"):
    """Lets a contraction that starts from zeros start from what is added to it."""


class FoldPackUnpackIntoEmpty(
    PatternDescriptor, name=f"{_PREFIX}.linalg.fold_pack_unpack_into_empty"
):
    """Replaces a pack or an unpack of `tensor.empty` by its destination."""


class FoldUnitDimsViaReshapes(
    PatternDescriptor, name=f"{_PREFIX}.linalg.fold_unit_extent_dims_via_reshapes"
):
    """Removes dimensions of size 1, with reshapes."""


class FoldUnitDimsViaSlices(
    PatternDescriptor, name=f"{_PREFIX}.linalg.fold_unit_extent_dims_via_slices"
):
    """Removes dimensions of size 1, with rank-reducing slices."""


class DecomposePackUnpack(PatternDescriptor, name=f"{_PREFIX}.linalg.decompose_pack_unpack"):
    """Turns a pack or an unpack of a single tile into a transpose between slices."""


class DecomposePad(PatternDescriptor, name=f"{_PREFIX}.linalg.decompose_pad"):
    """Turns a `tensor.pad` into a fill and an insertion."""


class BubbleUpExtractSlice(PatternDescriptor, name=f"{_PREFIX}.tensor.bubble_up_extract_slice"):
    """Takes a slice before a reshape instead of after it."""


class DecomposeConcat(PatternDescriptor, name=f"{_PREFIX}.tensor.decompose_concat"):
    """Turns a `tensor.concat` into insertions."""


class FoldTensorEmpty(PatternDescriptor, name=f"{_PREFIX}.tensor.fold_tensor_empty"):
    """Turns slices, reshapes and concatenations of `tensor.empty` into `tensor.empty`."""

    fold_single_use_only = Property(BOOL, default=False)


class FoldTensorSubsetOps(PatternDescriptor, name=f"{_PREFIX}.tensor.fold_tensor_subset_ops"):
    """The patterns of `--fold-tensor-subset-ops`."""


class FoldIntoPackAndUnpack(PatternDescriptor, name=f"{_PREFIX}.tensor.fold_into_pack_and_unpack"):
    """Lets packs and unpacks absorb pads, slices and transposes."""


class MergeConsecutiveSlices(
    PatternDescriptor, name=f"{_PREFIX}.tensor.merge_consecutive_insert_extract_slice"
):
    """Merges a slice of a slice, and an insertion of an insertion."""


class DropRankExpansions(
    PatternDescriptor, name=f"{_PREFIX}.tensor.drop_redundant_insert_slice_rank_expansion"
):
    """Removes insertions that only add dimensions of size 1 next to a slice."""


class FoldReshapesIntoSlices(
    PatternDescriptor, name=f"{_PREFIX}.tensor.reassociative_reshape_folding"
):
    """Lets slices absorb the reshapes that add or drop dimensions of size 1."""


class AllocToAlloca(PatternDescriptor, name=f"{_PREFIX}.memref.alloc_to_alloca"):
    """Puts a buffer on the stack if its own block frees it, and it has fewer bytes than a limit."""

    syntax = "(`size_limit` `(` $size_limit^ `)`)? attr-dict"

    size_limit = OptionalProperty(I64)


class FoldMemRefAliasOps(PatternDescriptor, name=f"{_PREFIX}.memref.fold_memref_alias_ops"):
    """The patterns of `--fold-memref-alias-ops`."""


class ExpandStridedMetadata(PatternDescriptor, name=f"{_PREFIX}.memref.expand_strided_metadata"):
    """The patterns of `--expand-strided-metadata`."""


class ResolveResultDims(
    PatternDescriptor, name=f"{_PREFIX}.memref.resolve_ranked_shaped_type_result_dims"
):
    """Computes the sizes of results from the operands."""
