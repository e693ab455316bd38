"""Ops that give operands a tiled layout, and that lower the ops which do so."""

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm, ReplacingForm
from pyopt.dialects.transform.types import HANDLE, HANDLE_OR_PARAMETER, handle_to
from pyopt.ir.attribute_kinds import BOOL, I64_ARRAY
from pyopt.ir.fields import MixedOperands, Operand, OptionalProperty, Property, Result
from pyopt.ir.permutations import is_permutation


class LowerPack(FunctionalForm, name="transform.structured.lower_pack"):
    """Turns a `linalg.pack` into a pad, a reshape and a transpose."""

    consumes = (0,)

    target = Operand(handle_to("linalg.pack"))
    as_slice = Property(BOOL, "lowerPadLikeWithInsertSlice", default=True)
    pad_op = Result(handle_to("tensor.pad"))
    expand_shape_op = Result(handle_to("tensor.expand_shape"))
    transpose_op = Result(handle_to("linalg.transpose"))


class LowerUnPack(FunctionalForm, name="transform.structured.lower_unpack"):
    """Turns a `linalg.unpack` into a transpose, a reshape and a slice."""

    consumes = (0,)

    target = Operand(handle_to("linalg.unpack"))
    as_slice = Property(BOOL, "lowerUnpadLikeWithExtractSlice", default=True)
    empty_op = Result(handle_to("tensor.empty"))
    transpose_op = Result(handle_to("linalg.transpose"))
    collapse_shape_op = Result(handle_to("tensor.collapse_shape"))
    extract_slice_op = Result(handle_to("tensor.extract_slice"))


class Pack(ReplacingForm, name="transform.structured.pack"):
    """Packs the operands of the one target, with a tile size for each loop; 0 leaves it whole."""

    syntax = f"$target `packed_sizes` `=` $packed_sizes {SIGNATURE}"

    packed_sizes = MixedOperands("static_packed_sizes", HANDLE_OR_PARAMETER)


class PackGreedily(ReplacingForm, name="transform.structured.pack_greedily"):
    """Packs the m, n and k loops of a matrix product in each target. Other targets stay."""

    syntax = f"""
        $target `matmul_packed_sizes` `=` $packed_sizes
        (`matmul_padded_sizes_next_multiple_of` `=` $multiples^)?
        `matmul_inner_dims_order` `=` $places {SIGNATURE}
    """

    packed_sizes = MixedOperands("static_matmul_packed_sizes", HANDLE)
    multiples = Property(I64_ARRAY, "matmul_padded_sizes_next_multiple_of", default=())
    places = Property(I64_ARRAY, "matmul_inner_dims_order")

    def verify_self(self) -> None:
        if (
            len(self.packed_sizes) != 3
            or len(self.places) != 3
            or len(self.multiples) not in (0, 3)
        ):
            raise self.error("expects three entries in each list, for m, n and k")
        if not is_permutation(self.places):
            raise self.error('"matmul_inner_dims_order" is not a valid permutation')
        if any(n and size != 0 for size, n in zip(self.packed_sizes, self.multiples, strict=False)):
            raise self.error(
                "at most one of the packed_size and the padded_sizes_next_multiple_of can be "
                "nonzero for the matmul strategy"
            )


class PackTranspose(FunctionalForm, name="transform.structured.pack_transpose"):
    """Permutes the dimensions that a pack gives to a structured op, and those of its unpack."""

    syntax = f"""
        $target `with_compute_op` `(` $compute `)` (`outer_perm` `=` $outer_perm^)?
        (`inner_perm` `=` $inner_perm^)? {SIGNATURE}
    """
    consumes = (0, 1)

    compute = Operand(HANDLE)
    outer_perm = OptionalProperty(I64_ARRAY, implied=())
    inner_perm = OptionalProperty(I64_ARRAY, implied=())
    packed_op = Result(HANDLE)
    pack_op = Result(HANDLE)
    un_pack_op = Result(HANDLE)

    def verify_self(self) -> None:
        for name, order in (
            ("inner_perm", self.inner_perm or ()),
            ("outer_perm", self.outer_perm or ()),
        ):
            if not is_permutation(order):
                raise self.error(f'"{name}" is not a valid permutation')
        if not self.inner_perm and not self.outer_perm:
            raise self.error(' at least one of "inner_perm" or "outer_perm" must be specified')
