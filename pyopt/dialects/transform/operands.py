"""Ops that give a structured op other operands: padded ones, local copies, or destinations."""

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm, InPlaceForm, ReplacingForm
from pyopt.dialects.transform.sizes import INTEGERS, Sizes, verify_sizes
from pyopt.dialects.transform.types import HANDLE, HANDLE_OR_PARAMETER
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, BOOL, I64, I64_ARRAY, STRING, array_of
from pyopt.ir.fields import Flag, Operands, OptionalProperty, Property, Result
from pyopt.ir.permutations import is_permutation

_COPIES = ("bufferization.materialize_in_destination", "linalg.copy", "none")


class Pad(FunctionalForm, name="transform.structured.pad"):
    """Pads the operands of each target, so that the `padding_dimensions` get static sizes."""

    syntax = f"""
        $target (`pad_to_multiple_of` custom<Sizes>($dynamic_multiples, $static_multiples)^)?
        (`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)? {SIGNATURE}
    """
    notations = (Sizes,)
    consumes = (0,)

    dynamic_multiples = Operands(HANDLE_OR_PARAMETER)
    padding_values = Property(array_of(ANY_ATTRIBUTE, "array attribute"), default=())
    padding_dimensions = Property(INTEGERS, default=())
    static_multiples = OptionalProperty(I64_ARRAY, "static_pad_to_multiple_of", implied=())
    nofold_flags = Property(INTEGERS, default=())
    transpose_paddings = Property(array_of(INTEGERS, "array of arrays of i64"), default=())
    copy_back_op = Property(STRING, default=_COPIES[0])
    use_prescribed_tensor_shapes = Flag()
    padded = Result(HANDLE)
    pad = Result(HANDLE)
    copy = Result(HANDLE)

    def verify_self(self) -> None:
        verify_sizes(self, "pad_to_multiple_of", self.dynamic_multiples, self.static_multiples)
        if not set(self.nofold_flags) <= {0, 1}:
            found = self.properties["nofold_flags"]
            raise self.error(f"expects nofold_flags to contain booleans (0/1), found {found}")
        if min(self.padding_dimensions, default=0) < 0:
            found = self.properties["padding_dimensions"]
            raise self.error(
                f"expects padding_dimensions to contain positive integers, found {found}"
            )
        if self.static_multiples and len(self.static_multiples) != len(self.padding_dimensions):
            raise self.error("expects as many multiples as padding_dimensions")
        if not all(map(is_permutation, self.transpose_paddings)):
            found = self.properties["transpose_paddings"]
            raise self.error(f"expects transpose_paddings to be a permutation, found {found}")
        if self.copy_back_op not in _COPIES:
            raise self.error("invalid copy_back_op")


class Promote(ReplacingForm, name="transform.structured.promote"):
    """Copies the subviews that a target works on into dense local buffers."""

    operands_to_promote = Property(INTEGERS, default=())
    use_full_tile_buffers = Property(array_of(BOOL, "1-bit boolean array attribute"), default=())
    use_full_tiles_by_default = Flag()
    use_original_subview_size = Flag()
    use_alloca = Flag()
    memory_space = OptionalProperty(ANY_ATTRIBUTE)
    alignment = OptionalProperty(I64)


class RewriteInDestinationPassingStyle(
    ReplacingForm, name="transform.structured.rewrite_in_destination_passing_style"
):
    """Makes a `tensor.from_elements`, `generate` or `pad` write to a `tensor.empty`."""


class EliminateEmptyOutputs(InPlaceForm, name="transform.structured.eliminate_empty_tensors"):
    """Computes an elementwise op's input in its unread output, instead of in a `tensor.empty`."""
