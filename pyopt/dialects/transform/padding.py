"""Ops that pad a structured op's loops, and that move pads out of loops."""

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm
from pyopt.dialects.transform.sizes import Sizes, verify_sizes
from pyopt.dialects.transform.types import HANDLE, HANDLE_OR_PARAMETER
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, I64, I64_ARRAY, array_of
from pyopt.ir.fields import Flag, Operand, Operands, OptionalProperty, Property, Result
from pyopt.ir.permutations import is_permutation


class PadLoops(FunctionalForm, name="transform.structured.pad_tiling_interface"):
    """Pads each loop of a target to a size, or to a multiple of it; 0 leaves a loop as it is."""

    syntax = f"""
        $target `to` (`padding_sizes` custom<Sizes>($dynamic_sizes, $static_sizes)^)?
        (`pad_to_multiple_of` $pad_to_multiple_of^)? {SIGNATURE}
    """
    notations = (Sizes,)
    consumes = (0,)

    dynamic_sizes = Operands(HANDLE_OR_PARAMETER)
    padding_values = Property(array_of(ANY_ATTRIBUTE, "array attribute"), default=())
    static_sizes = OptionalProperty(I64_ARRAY, "static_padding_sizes", implied=())
    pad_to_multiple_of = Flag()
    padded = Result(HANDLE)
    pad = Result(HANDLE)

    def verify_self(self) -> None:
        verify_sizes(self, "padding_sizes", self.dynamic_sizes, self.static_sizes)


class PadHoisting(FunctionalForm):
    transpose = Property(I64_ARRAY, default=())
    result = Result(HANDLE)

    def verify_self(self) -> None:
        if not is_permutation(self.transpose):
            found = ", ".join(map(str, self.transpose))
            raise self.error(f"expects transpose to be a permutation, found {found}")


_TRANSPOSE = f"(`,` `transpose` `by` $transpose^)? {SIGNATURE}"


class HoistPad(PadHoisting, name="transform.structured.hoist_pad"):
    """Computes what a `tensor.pad` gives in all iterations of some loops, before those loops."""

    syntax = f"$target `by` $num_loops `loops` {_TRANSPOSE}"
    consumes = (0,)

    num_loops = Property(I64)


class BuildPackingLoops(PadHoisting, name="transform.structured.hoist_pad.build_packing_loop_nest"):
    """Builds the loops that `hoist_pad` would put before a loop, and leaves the pad in place."""

    syntax = f"$target `above` $loop {_TRANSPOSE}"

    loop = Operand(HANDLE)
