"""The sets of patterns that take vector ops apart."""

from pyopt.dialects.transform.base import PatternDescriptor
from pyopt.ir.constraints import BOOL, I64, AttributeKind, numbered_cases
from pyopt.ir.fields import Property
from pyopt.ir.types import i32

_PREFIX = "transform.apply_patterns.vector"
_PACKAGE = "pyopt.conversions.vector"
_WITH_STRATEGY = "(`lowering_strategy` `=` $strategy^)? attr-dict"


def _strategies(cases: str, op: str) -> AttributeKind[str]:
    return numbered_cases(cases.split(), i32, f"control the lowering of `vector.{op}` operations.")


class LowerContraction(PatternDescriptor, name=f"{_PREFIX}.lower_contraction"):
    """Contractions to outer products, dot products or elementwise ops."""

    syntax = _WITH_STRATEGY
    patterns = f"{_PACKAGE}.contractions:patterns"

    strategy = Property(
        _strategies("dot llvmintr outerproduct parallelarith", "contract"),
        "lowering_strategy",
        default="outerproduct",
    )


class LowerMultiReduction(PatternDescriptor, name=f"{_PREFIX}.lower_multi_reduction"):
    """The patterns of `--lower-vector-multi-reduction`."""

    syntax = _WITH_STRATEGY
    patterns = f"{_PACKAGE}.reductions:patterns"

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
    patterns = f"{_PACKAGE}.transposes:patterns"

    strategy = Property(
        _strategies("eltwise llvmintr shuffle_1d shuffle_16x16", "transpose"),
        "lowering_strategy",
        default="eltwise",
    )
    avx2 = Property(BOOL, "avx2_lowering_strategy", default=False)


class LowerTransfer(PatternDescriptor, name=f"{_PREFIX}.lower_transfer"):
    """Transfers that stay in bounds and in order to loads and stores."""

    syntax = "(`max_transfer_rank` `=` $max_rank^)? attr-dict"
    patterns = f"{_PACKAGE}.loads:patterns"

    max_rank = Property(I64, "max_transfer_rank", default=1)


class TransferToSCF(PatternDescriptor, name=f"{_PREFIX}.transfer_to_scf"):
    """Transfers to one for each row, as in `--convert-vector-to-scf`."""

    syntax = "oilist(`max_transfer_rank` `=` $rank | `full_unroll` `=` $full_unroll) attr-dict"
    patterns = f"{_PACKAGE}.to_scf:patterns"

    rank = Property(I64, "max_transfer_rank", default=1)
    full_unroll = Property(BOOL, default=False)


class TransferPermutation(PatternDescriptor, name=f"{_PREFIX}.transfer_permutation_patterns"):
    """Transfers' permutation maps to transposes and broadcasts."""

    patterns = f"{_PACKAGE}.permutations:patterns"


class LowerOuterProduct(PatternDescriptor, name=f"{_PREFIX}.lower_outerproduct"):
    """Outer products to a multiply-add for each row."""

    patterns = f"{_PACKAGE}.outer_products:lower_outer_product"


class LowerBroadcast(PatternDescriptor, name=f"{_PREFIX}.lower_broadcast"):
    """Broadcasts of vectors to broadcasts of scalars, and copies of rows."""

    patterns = f"{_PACKAGE}.broadcasts:lower_broadcast"


class LowerShapeCast(PatternDescriptor, name=f"{_PREFIX}.lower_shape_cast"):
    """Shape casts to moves of rows and slices."""

    patterns = f"{_PACKAGE}.shape_casts:lower_shape_cast"


class LowerMasks(PatternDescriptor, name=f"{_PREFIX}.lower_masks"):
    """Masks of several dimensions to masks of rows."""

    patterns = f"{_PACKAGE}.masks:patterns"


class LowerCreateMask(PatternDescriptor, name=f"{_PREFIX}.lower_create_mask"):
    """The same as `lower_masks`."""

    patterns = f"{_PACKAGE}.masks:patterns"


class MaterializeMasks(PatternDescriptor, name=f"{_PREFIX}.materialize_masks"):
    """Masks of one row to comparisons, and overruns of transfers to masks."""

    patterns = f"{_PACKAGE}.masks:materialization"


class LowerMaskedTransfers(PatternDescriptor, name=f"{_PREFIX}.lower_masked_transfers"):
    """The mask of a `vector.mask` to the transfer or gather inside it."""

    patterns = f"{_PACKAGE}.masked_ops:accesses"


class LowerScan(PatternDescriptor, name=f"{_PREFIX}.lower_scan"):
    """Scans to one combination after another."""

    patterns = f"{_PACKAGE}.scans:lower_scan"


class LowerBitCast(PatternDescriptor, name=f"{_PREFIX}.lower_bitcast"):
    """Bit casts to one for each row."""

    patterns = f"{_PACKAGE}.rows:unroll_bitcast"


class LowerGather(PatternDescriptor, name=f"{_PREFIX}.lower_gather"):
    """Gathers to one for each row."""

    patterns = f"{_PACKAGE}.rows:unroll_gather"


class LowerInterleave(PatternDescriptor, name=f"{_PREFIX}.lower_interleave"):
    """Interleaving and its reverse to one op for each row."""

    patterns = f"{_PACKAGE}.rows:unroll_interleave"


class InterleaveToShuffle(PatternDescriptor, name=f"{_PREFIX}.interleave_to_shuffle"):
    """The interleaving of two rows to a shuffle."""

    patterns = f"{_PACKAGE}.rows:interleave_by_shuffle"


class UnrollFromElements(PatternDescriptor, name=f"{_PREFIX}.unroll_from_elements"):
    """`vector.from_elements` to one for each row."""

    patterns = f"{_PACKAGE}.rows:unroll_from_elements"


class UnrollToElements(PatternDescriptor, name=f"{_PREFIX}.unroll_to_elements"):
    """`vector.to_elements` to one for each row."""

    patterns = f"{_PACKAGE}.rows:unroll_to_elements"
