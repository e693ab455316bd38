"""Ops that vectorize, and the sets of patterns that tidy up the vector ops afterwards."""

from pyopt.dialects.transform.base import PatternDescriptor, ReplacingForm, TransformOp
from pyopt.dialects.transform.sizes import ScalableSizes, verify_sizes
from pyopt.dialects.transform.types import HANDLE, HANDLE_OR_PARAMETER
from pyopt.ir.attribute_kinds import I64_ARRAY, dense_array_kind
from pyopt.ir.fields import Flag, Operand, Operands, OptionalProperty
from pyopt.ir.types import i1

_PREFIX = "transform.apply_patterns"


class Vectorize(TransformOp, name="transform.structured.vectorize"):
    """Turns each target into ops on vectors, of its own sizes or under masks of the given ones."""

    syntax = """
        $target
        (`vector_sizes` custom<ScalableSizes>($dynamic_sizes, $static_sizes, $scalable_sizes)^)?
        attr-dict `:` type($target) (`,` type($dynamic_sizes)^)?
    """
    notations = (ScalableSizes,)
    consumes = (0,)

    target = Operand(HANDLE)
    dynamic_sizes = Operands(HANDLE_OR_PARAMETER)
    static_sizes = OptionalProperty(I64_ARRAY, "static_vector_sizes", implied=())
    scalable_sizes = OptionalProperty(dense_array_kind(i1), implied=())
    vectorize_nd_extract = Flag()
    assume_dynamic_dims_match_vec_sizes = Flag()
    create_named_contraction = Flag()

    def verify_self(self) -> None:
        verify_sizes(self, "vector_sizes", self.dynamic_sizes, self.static_sizes)
        sizes, flags = len(self.static_sizes or ()), len(self.scalable_sizes or ())
        if sizes != flags:
            raise self.error(
                f"expected same number of vector sizes ({sizes}) and scalable sizes ({flags})"
            )


class VectorizeChildren(
    ReplacingForm, name="transform.structured.vectorize_children_and_apply_patterns"
):
    """Vectorizes every op of static size inside each target, and forms contractions."""

    fold_type_extensions_into_contract = Flag()
    vectorize_padding = Flag()
    vectorize_nd_extract = Flag()
    flatten_1d_depthwise_conv = Flag()
    disable_multi_reduction_to_contract_patterns = Flag()
    disable_transfer_permutation_map_lowering_patterns = Flag()


class HoistTransfers(ReplacingForm, name="transform.structured.hoist_redundant_vector_transfers"):
    """Moves out of loops the transfers that read, or read and write, a fixed part of a buffer."""

    verify_non_zero_trip = Flag()


class HoistBroadcasts(ReplacingForm, name="transform.structured.hoist_redundant_vector_broadcasts"):
    """Lets a loop carry a row, where it extracts that from a vector and yields a broadcast."""


class ReductionToContract(PatternDescriptor, name=f"{_PREFIX}.vector.reduction_to_contract"):
    """Sums of products to contractions, which absorb broadcasts and transposes."""


class FoldArithExtension(PatternDescriptor, name=f"{_PREFIX}.vector.fold_arith_extension"):
    """Lets a contraction extend its factors itself."""


class SinkOps(PatternDescriptor, name=f"{_PREFIX}.vector.sink_ops"):
    """Does arithmetic before broadcasts and transposes, and after extractions."""


class CastAwayLeadingOnes(
    PatternDescriptor, name=f"{_PREFIX}.vector.cast_away_vector_leading_one_dim"
):
    """Drops the leading dimensions of size 1 from vector ops."""


class RankReducingSubviews(
    PatternDescriptor, name=f"{_PREFIX}.vector.rank_reducing_subview_patterns"
):
    """Lets transfers skip a buffer's dimensions of size 1."""


class FoldSlicesIntoTransfers(
    PatternDescriptor, name=f"{_PREFIX}.tensor.fold_tensor_subset_ops_into_vector_transfers"
):
    """Lets transfers reach through slices of tensors."""


class PadVectorization(PatternDescriptor, name=f"{_PREFIX}.linalg.pad_vectorization"):
    """Lets transfers do the work of a `tensor.pad` at the high end."""
