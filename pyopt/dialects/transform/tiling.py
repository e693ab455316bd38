"""Ops that tile their payload, and fuse producers into the loops.

A size is an integer, a parameter, or a handle to ops whose results give it.
"""

from collections.abc import Sequence

from pyopt.dialects.scf.forall import MAPPINGS
from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm, TransformOp
from pyopt.dialects.transform.sizes import PackedSizes, ScalableSizes, Sizes, verify_sizes
from pyopt.dialects.transform.types import HANDLE, HANDLE_OR_PARAMETER
from pyopt.ir import Mixed
from pyopt.ir.attribute_kinds import I64_ARRAY, dense_array_kind
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
    join_mixed,
)
from pyopt.ir.types import i1


class TileUsingFor(FunctionalForm, name="transform.structured.tile_using_for"):
    """Tiles each target with a nest of `scf.for`. A size of 0 leaves a loop whole."""

    syntax = f"""
        $target `tile_sizes` custom<ScalableSizes>($dynamic_sizes, $static_sizes, $scalable_sizes)
        (`interchange` `=` $interchange^)? {SIGNATURE}
    """
    notations = (ScalableSizes,)
    consumes = (0,)

    dynamic_sizes = Operands(HANDLE_OR_PARAMETER)
    static_sizes = OptionalProperty(I64_ARRAY, implied=())
    interchange = OptionalProperty(I64_ARRAY, implied=())
    scalable_sizes = OptionalProperty(dense_array_kind(i1))
    tiled = Result(HANDLE)
    loops = Results(HANDLE)

    @property
    def sizes(self) -> list[Mixed]:
        return join_mixed(self.static_sizes or (), self.dynamic_sizes)

    def result_names(self) -> Sequence[str]:
        return ("tiled_linalg_op", "loops")[: len(self.results)]

    def verify_self(self) -> None:
        verify_sizes(self, "tile_sizes", self.dynamic_sizes, self.static_sizes)
        sizes, scalable = self.sizes, self.scalable_sizes or ()
        if len(sizes) != len(scalable):
            raise self.error(
                f"expected same number of sizes ({len(sizes)}) and scalable sizes ({len(scalable)})"
            )
        if (count := _count_loops(sizes)) != len(self.loops):
            raise self.error(
                f"expected number of loops to tile ({count}) to match number of `loops` results "
                f"({len(self.loops)})"
            )


class TileUsingForall(FunctionalForm, name="transform.structured.tile_using_forall"):
    """Tiles each target with one `scf.forall`, by the size of a tile or the number of threads."""

    syntax = f"""
        $target oilist(
            `num_threads`
            custom<PackedSizes>($packed_num_threads, $dynamic_num_threads, $static_num_threads)
          | `tile_sizes`
            custom<PackedSizes>($packed_tile_sizes, $dynamic_tile_sizes, $static_tile_sizes)
        ) (`(` `mapping` `=` $mapping^ `)`)? {SIGNATURE}
    """
    notations = (PackedSizes,)
    consumes = (0,)

    dynamic_num_threads = Operands(HANDLE_OR_PARAMETER)
    dynamic_tile_sizes = Operands(HANDLE_OR_PARAMETER)
    packed_num_threads = OptionalOperand(HANDLE_OR_PARAMETER)
    packed_tile_sizes = OptionalOperand(HANDLE_OR_PARAMETER)
    static_num_threads = OptionalProperty(I64_ARRAY, implied=())
    static_tile_sizes = OptionalProperty(I64_ARRAY, implied=())
    mapping = OptionalProperty(MAPPINGS)
    tiled = Result(HANDLE)
    loop = Result(HANDLE)

    @property
    def num_threads(self) -> list[Mixed]:
        return join_mixed(self.static_num_threads or (), self.dynamic_num_threads)

    @property
    def sizes(self) -> list[Mixed]:
        return join_mixed(self.static_tile_sizes or (), self.dynamic_tile_sizes)

    def result_names(self) -> Sequence[str]:
        return "tiled_op", "forall_op"

    def verify_self(self) -> None:
        verify_sizes(self, "num_threads", self.dynamic_num_threads, self.static_num_threads)
        verify_sizes(self, "tile_sizes", self.dynamic_tile_sizes, self.static_tile_sizes)
        if self.num_threads and self.packed_num_threads:
            raise self.error("num_threads and packed_num_threads are mutually exclusive")
        if self.sizes and self.packed_tile_sizes:
            raise self.error("tile_sizes and packed_tile_sizes are mutually exclusive")
        if not (
            self.num_threads or self.sizes or self.packed_num_threads or self.packed_tile_sizes
        ):
            raise self.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


class Fuse(FunctionalForm, name="transform.structured.fuse"):
    """Tiles each target, and computes its producers tile by tile in the same loops."""

    syntax = f"""
        $target oilist(
            `tile_sizes` custom<Sizes>($dynamic_sizes, $static_tile_sizes)
          | `interchange` custom<Sizes>($dynamic_interchange, $static_tile_interchange)
        ) {SIGNATURE}
    """
    notations = (Sizes,)
    consumes = (0,)

    dynamic_sizes = Operands(HANDLE_OR_PARAMETER)
    dynamic_interchange = Operands(HANDLE_OR_PARAMETER)
    static_tile_sizes = OptionalProperty(I64_ARRAY, implied=())
    static_tile_interchange = OptionalProperty(I64_ARRAY, implied=())
    apply_cleanup = Flag()
    use_forall = Flag()
    tiled = Result(HANDLE)
    loops = Results(HANDLE)

    @property
    def sizes(self) -> list[Mixed]:
        return join_mixed(self.static_tile_sizes or (), self.dynamic_sizes)

    @property
    def interchange(self) -> list[Mixed]:
        return join_mixed(self.static_tile_interchange or (), self.dynamic_interchange)

    def result_names(self) -> Sequence[str]:
        return ("transformed", "loops")[: len(self.results)]

    def verify_self(self) -> None:
        verify_sizes(self, "tile_sizes", self.dynamic_sizes, self.static_tile_sizes)
        verify_sizes(self, "interchange", self.dynamic_interchange, self.static_tile_interchange)
        sizes, order = self.sizes, self.interchange
        if len(order) > len(sizes):
            raise self.error(
                f"interchange length exceeds iteration space dimensions ({len(sizes)}), "
                f"found {', '.join(map(str, self.static_tile_interchange or ()))}"
            )
        for position, loop in enumerate(order):
            if isinstance(loop, int) and loop not in range(len(sizes)):
                message = f"expects interchange values to be in range [0, {len(sizes)})"
                raise self.error(f"{message}, found: {loop}")
            if isinstance(loop, int) and loop in order[:position]:
                raise self.error(f"found duplicate interchange value: {loop}")
        count = 1 if self.use_forall else _count_loops(sizes)
        if count != len(self.loops):
            raise self.error(f"expects {count} loop results")


def _count_loops(sizes: list[Mixed]) -> int:
    return len(sizes) - sizes.count(0)


class FuseIntoContainingOp(TransformOp, name="transform.structured.fuse_into_containing_op"):
    """Computes, inside a loop, just the tiles of the producers that the loop reads."""

    syntax = f"$producers `into` $container {SIGNATURE}"
    consumes = (0,)
    allows_repeated_targets = True

    producers = Operand(HANDLE)
    container = Operand(HANDLE)
    fused = Result(HANDLE)
    new_container = Result(HANDLE)

    def result_names(self) -> Sequence[str]:
        return "fused_op", "new_containing_op"
