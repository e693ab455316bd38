"""The sets of patterns that take vector ops apart."""

from pyopt.dialects.transform.base import PatternDescriptor
from pyopt.ir.attribute_kinds import BOOL, I64, AttributeKind, numbered_cases
from pyopt.ir.fields import Property
from pyopt.ir.types import i32

_PREFIX = "transform.apply_patterns.vector"
_WITH_STRATEGY = "(`lowering_strategy` `=` $strategy^)? attr-dict"


def _strategies(cases: str, op: str) -> AttributeKind[str]:
    return numbered_cases(cases.split(), i32, f"control the lowering of `vector.{op}` operations.")


class LowerContraction(PatternDescriptor, name=f"{_PREFIX}.lower_contraction"):
    """Contractions to outer products, dot products or elementwise ops."""

    syntax = _WITH_STRATEGY

    strategy = Property(
        _strategies("dot llvmintr outerproduct parallelarith", "contract"),
        "lowering_strategy",
        default="outerproduct",
    )


class LowerMultiReduction(PatternDescriptor, name=f"{_PREFIX}.lower_multi_reduction"):
    """The patterns of `--lower-vector-multi-reduction`."""

    syntax = _WITH_STRATEGY

    strategy = Property(
        _strategies("innerparallel innerreduction", "multi_reduction"),
        "lowering_strategy",
        default="innerparallel",
    )


class LowerTranspose(PatternDescriptor, name=f"{_PREFIX}.lower_transpose"):
    """Transposes to moves of elements, or to a shuffle."""

    syntax = """
        oilist(`lowering_strategy` `=` $strategy | `avx2_lowering_strategy` `=` $avx2) attr-dict
    """

    strategy = Property(
        _strategies("eltwise llvmintr shuffle_1d shuffle_16x16", "transpose"),
        "lowering_strategy",
        default="eltwise",
    )
    avx2 = Property(BOOL, "avx2_lowering_strategy", default=False)


class LowerTransfer(PatternDescriptor, name=f"{_PREFIX}.lower_transfer"):
    """Transfers that stay in bounds and in order to loads and stores."""

    syntax = "(`max_transfer_rank` `=` $max_rank^)? attr-dict"

    max_rank = Property(I64, "max_transfer_rank", default=1)


class TransferToSCF(PatternDescriptor, name=f"{_PREFIX}.transfer_to_scf"):
    """Transfers to one for each row, as in `--convert-vector-to-scf`."""

    syntax = "oilist(`max_transfer_rank` `=` $rank | `full_unroll` `=` $full_unroll) attr-dict"

    rank = Property(I64, "max_transfer_rank", default=1)
    full_unroll = Property(BOOL, default=False)


class SplitTransfer(PatternDescriptor, name=f"{_PREFIX}.split_transfer_full_partial"):
    """Transfers that may overrun to ones in bounds, on a scratch buffer where need be."""

    syntax = "(`split_transfer_strategy` `=` $strategy^)? attr-dict"

    strategy = Property(
        numbered_cases(
            ("none", "vector-transfer", "linalg-copy", "force-in-bounds"),
            i32,
            "control the splitting of `vector.transfer` operations into in-bounds and "
            "out-of-bounds variants.",
        ),
        "split_transfer_strategy",
        default="linalg-copy",
    )


class TransferPermutation(PatternDescriptor, name=f"{_PREFIX}.transfer_permutation_patterns"):
    """Transfers' permutation maps to transposes and broadcasts."""


class LowerOuterProduct(PatternDescriptor, name=f"{_PREFIX}.lower_outerproduct"):
    """Outer products to a multiply-add for each row."""


class LowerBroadcast(PatternDescriptor, name=f"{_PREFIX}.lower_broadcast"):
    """Broadcasts of vectors to broadcasts of scalars, and copies of rows."""


class LowerShapeCast(PatternDescriptor, name=f"{_PREFIX}.lower_shape_cast"):
    """Shape casts to moves of rows and slices."""


class LowerMasks(PatternDescriptor, name=f"{_PREFIX}.lower_masks"):
    """Masks of several dimensions to masks of rows."""


class LowerCreateMask(PatternDescriptor, name=f"{_PREFIX}.lower_create_mask"):
    """The same as `lower_masks`."""


class MaterializeMasks(PatternDescriptor, name=f"{_PREFIX}.materialize_masks"):
    """Masks of one row to comparisons, and overruns of transfers to masks."""


class LowerMaskedTransfers(PatternDescriptor, name=f"{_PREFIX}.lower_masked_transfers"):
    """The mask of a `vector.mask` to the transfer or gather inside it."""


class LowerScan(PatternDescriptor, name=f"{_PREFIX}.lower_scan"):
    """Scans to one combination after another."""


class LowerBitCast(PatternDescriptor, name=f"{_PREFIX}.lower_bitcast"):
    """Bit casts to one for each row."""


class LowerGather(PatternDescriptor, name=f"{_PREFIX}.lower_gather"):
    """Gathers to one for each row."""


class LowerInterleave(PatternDescriptor, name=f"{_PREFIX}.lower_interleave"):
    """Interleaving and its reverse to one op for each row."""


class InterleaveToShuffle(PatternDescriptor, name=f"{_PREFIX}.interleave_to_shuffle"):
    """The interleaving of two rows to a shuffle."""


class UnrollFromElements(PatternDescriptor, name=f"{_PREFIX}.unroll_from_elements"):
    """`vector.from_elements` to one for each row."""


class UnrollToElements(PatternDescriptor, name=f"{_PREFIX}.unroll_to_elements"):
    """`vector.to_elements` to one for each row."""
