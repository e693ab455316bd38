"""Ops that tile their payload, and fuse producers into the loops.

A size is an integer, a parameter, or a handle to ops whose results give it.
"""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.dialects.scf.forall import MAPPINGS
from pyopt.dialects.transform.base import HANDLE, HANDLE_OR_PARAMETER, Signature, TransformOp
from pyopt.dialects.transform.clauses import Clause, FunctionalForm
from pyopt.ir import Mixed
from pyopt.ir.constraints import I64_ARRAY, dense_array_kind
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
)
from pyopt.ir.types import i1
from pyopt.syntax import Printer, Reader, ValueRef


class TileUsingFor(FunctionalForm, name="transform.structured.tile_using_for"):
    consumes = (0,)
    sizes = Clause(
        "tile_sizes", "static_sizes", "dynamic_sizes", scalable="scalable_sizes", is_required=True
    )
    clauses = (sizes, Clause("interchange =", "interchange"))

    dynamic_sizes = Operands(HANDLE_OR_PARAMETER)
    static_sizes = OptionalProperty(I64_ARRAY)
    interchange = OptionalProperty(I64_ARRAY)
    scalable_sizes = OptionalProperty(dense_array_kind(i1))
    tiled = Result(HANDLE)
    loops = Results(HANDLE)

    def result_names(self) -> Sequence[str]:
        return ("tiled_linalg_op", "loops")[: len(self.results)]

    def verify_self(self) -> None:
        super().verify_self()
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
    form = "_TRANSFORM_FORALL"
    consumes = (0,)
    in_syntax = ("mapping",)
    num_threads = Clause(
        "num_threads", "static_num_threads", "dynamic_num_threads", "packed_num_threads"
    )
    sizes = Clause("tile_sizes", "static_tile_sizes", "dynamic_tile_sizes", "packed_tile_sizes")
    clauses = (num_threads, sizes)

    dynamic_num_threads = Operands(HANDLE_OR_PARAMETER)
    dynamic_tile_sizes = Operands(HANDLE_OR_PARAMETER)
    packed_num_threads = OptionalOperand(HANDLE_OR_PARAMETER)
    packed_tile_sizes = OptionalOperand(HANDLE_OR_PARAMETER)
    static_num_threads = OptionalProperty(I64_ARRAY)
    static_tile_sizes = OptionalProperty(I64_ARRAY)
    mapping = OptionalProperty(MAPPINGS)
    tiled = Result(HANDLE)
    loop = Result(HANDLE)

    def result_names(self) -> Sequence[str]:
        return "tiled_op", "forall_op"

    @classmethod
    def parse(cls, reader: Reader, target: ValueRef, *parts: Any) -> Self:
        clauses, mapping, signature = parts
        op = super().parse(reader, target, clauses, signature)
        if mapping is not None:
            op.mapping = mapping
        return op

    def print_clauses(self, p: Printer) -> str:
        mapping = self.properties.get("mapping")
        return super().print_clauses(p) + ("" if mapping is None else f"(mapping = {p[mapping]})")

    def verify_self(self) -> None:
        super().verify_self()
        if not (
            self.num_threads or self.sizes or self.packed_num_threads or self.packed_tile_sizes
        ):
            raise self.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


class Fuse(FunctionalForm, name="transform.structured.fuse"):
    consumes = (0,)
    sizes = Clause("tile_sizes", "static_tile_sizes", "dynamic_sizes")
    interchange = Clause("interchange", "static_tile_interchange", "dynamic_interchange")
    clauses = (sizes, interchange)

    dynamic_sizes = Operands(HANDLE_OR_PARAMETER)
    dynamic_interchange = Operands(HANDLE_OR_PARAMETER)
    static_tile_sizes = OptionalProperty(I64_ARRAY)
    static_tile_interchange = OptionalProperty(I64_ARRAY)
    apply_cleanup = Flag()
    use_forall = Flag()
    tiled = Result(HANDLE)
    loops = Results(HANDLE)

    def result_names(self) -> Sequence[str]:
        return ("transformed", "loops")[: len(self.results)]

    def verify_self(self) -> None:
        super().verify_self()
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
    form = "_TRANSFORM_INTO"
    consumes = (0,)
    allows_repeated_targets = True

    producers = Operand(HANDLE)
    container = Operand(HANDLE)
    fused = Result(HANDLE)
    new_container = Result(HANDLE)

    def result_names(self) -> Sequence[str]:
        return "fused_op", "new_containing_op"

    @classmethod
    def parse(
        cls, reader: Reader, producers: ValueRef, container: ValueRef, signature: Signature
    ) -> Self:
        return cls.from_signature(reader, [producers, container], signature)

    def print(self, p: Printer) -> str:
        return f" {p[self.producers]} into {p[self.container]}{self.print_signature(p)}"
