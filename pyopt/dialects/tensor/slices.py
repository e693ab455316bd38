"""Taking a box of elements out of a tensor, and putting one in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyopt.dialects import shaped
from pyopt.ir import Effect, Mixed, Value
from pyopt.ir.constraints import RANKED_TENSOR
from pyopt.ir.fields import Operand, Result
from pyopt.ir.type_rules import by_default, derived
from pyopt.ir.types import RankedType
from pyopt.syntax import CustomOp

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def _unreduced_type(source: RankedType, sizes: Sequence[Mixed]) -> RankedType:
    """The type of a slice that keeps every dimension."""
    return source.with_shape(shaped.static_sizes(sizes))


class ExtractSlice(shaped.SliceExtraction, shaped.HasResultSizes, name="tensor.extract_slice"):
    """Reads a box of elements, by offsets, sizes and strides."""

    result_name = "extracted_slice"
    traits = (by_default(result=_unreduced_type),)

    source = Operand(RANKED_TENSOR)
    result = Result(RANKED_TENSOR)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        return [self.kept_sizes]

    def verify_self(self) -> None:
        _verify_slice(self)


class _IntoTensor(CustomOp):
    """Declares the operands that come before a slice's lists."""

    source = Operand(RANKED_TENSOR)
    dest = Operand(RANKED_TENSOR)


class SliceInsertion(shaped.Slice, _IntoTensor):
    syntax = """
        $source `into` $dest `` $offsets $sizes $strides
        attr-dict `:` type($source) `into` type($dest)
    """

    source = Operand(RANKED_TENSOR)

    @property
    def whole(self) -> Value:
        return self.dest

    @property
    def part(self) -> Value:
        return self.source


class InsertSlice(SliceInsertion, shaped.DestinationStyle, name="tensor.insert_slice"):
    """A tensor with a box of elements replaced."""

    result_name = "inserted_slice"
    effects = Effect.NONE
    accepts_refined_operands = False
    traits = (derived("expected result type to match dest type", result=lambda dest: dest),)

    result = Result(RANKED_TENSOR)

    def verify_self(self) -> None:
        _verify_slice(self)


class ParallelInsertSlice(SliceInsertion, name="tensor.parallel_insert_slice"):
    """One iteration's share of a result of the parallel loop around it."""

    def accesses(self) -> list[tuple[Effect, Value | None]]:
        """It has an effect, so that it is never dead, but none on memory."""
        return []

    def verify_self(self) -> None:
        if self.parent and self.parent.name != "scf.forall.in_parallel":
            # Upstream quotes the whole parent, but printing that would verify this op again.
            message = f"expected InParallelOpInterface parent, got:\n{self.parent.name}"
            raise self.error(message, named=False)
        _verify_slice(self)


def _verify_slice(op: shaped.Slice) -> None:
    whole, part = op.whole.ranked_type, op.part.ranked_type
    op.verify_lists(whole.rank, whole.rank)
    full = _unreduced_type(whole, op.sizes)
    if part.rank > full.rank:
        raise op.error("expected rank to be smaller or equal to the other rank. ", named=False)
    if shaped.rank_reduction(full.shape, part.shape) is None:
        message = f"expected type to be '{full}' or a rank-reduced version. (size mismatch) "
        raise op.error(message, named=False)
    if part.element is not full.element:
        raise op.error(f"expected element type to be '{full.element}'", named=False)
    op.verify_bounds()
