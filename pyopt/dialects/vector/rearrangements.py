"""Ops that give the same elements, or the same bits, in another order or shape."""

from collections.abc import Sequence

from pyopt.dialects.vector.common import (
    FIXED_VECTOR,
    NONSCALAR_VECTOR,
    POISON_INDEX,
    VECTOR,
    extents,
    keeps_element,
    select_dims,
    vector_type,
)
from pyopt.ir import Effect
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.data_layout import row_bits
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import holds
from pyopt.ir.type_rules import all_types_match, by_default, derived
from pyopt.ir.types import VectorType
from pyopt.syntax import CustomOp


def _shuffled(lhs: VectorType, mask: Sequence[int]) -> VectorType | None:
    return VectorType((len(mask), *lhs.shape[1:]), lhs.element) if mask else None


def _doubled(lhs: VectorType) -> VectorType:
    *leading, last = lhs.shape or (1,)
    return lhs.with_shape([*leading, 2 * last])


def _halved(source: VectorType) -> VectorType:
    *leading, last = source.shape
    return source.with_shape([*leading, last // 2 or last])


class Shuffle(CustomOp, name="vector.shuffle"):
    """Picks rows, numbered through `lhs` and then on through `rhs`."""

    syntax = "$lhs `,` $rhs $mask attr-dict `:` type($lhs) `,` type($rhs)"
    traits = (
        keeps_element("first operand v1 and result"),
        keeps_element("second operand v2 and result", 1),
        derived(result=_shuffled),
    )
    effects = Effect.NONE

    lhs = Operand(FIXED_VECTOR)
    rhs = Operand(FIXED_VECTOR)
    mask = Property(I64_ARRAY)
    result = Result(NONSCALAR_VECTOR)

    def verify_self(self) -> None:
        lhs, rhs = vector_type(self.lhs), vector_type(self.rhs)
        if lhs.rank != rhs.rank:
            raise self.error("rank mismatch")
        if lhs.shape[1:] != rhs.shape[1:]:
            raise self.error("dimension mismatch")
        rows = lhs.shape[0] + rhs.shape[0] if lhs.rank else 2
        for number, row in enumerate(self.mask, 1):
            if not POISON_INDEX <= row < rows:
                raise self.error(f"mask index #{number} out of range")


class Interleave(CustomOp, name="vector.interleave"):
    """Takes from `lhs` and `rhs` in turn, along the last dimension."""

    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"
    traits = (
        all_types_match("lhs", "rhs"),
        derived("type of 'result' is double the width of the inputs", result=_doubled),
    )
    effects = Effect.NONE

    lhs = Operand(VECTOR)
    rhs = Operand(VECTOR)
    result = Result(NONSCALAR_VECTOR)


class Deinterleave(CustomOp, name="vector.deinterleave"):
    """The even and the odd elements along the last dimension."""

    syntax = "$source attr-dict `:` type($source) `->` type($even)"
    traits = (
        holds(
            "the trailing dimension of the source vector has an even number of elements",
            lambda op: op.source.type.shape[-1] % 2 == 0,
        ),
        derived(
            "the trailing dimension of the results is half the width of source trailing dimension",
            even=_halved,
        ),
        all_types_match("even", "odd", called=("res1", "res2")),
    )
    effects = Effect.NONE

    source = Operand(NONSCALAR_VECTOR)
    even = Result(NONSCALAR_VECTOR)
    odd = Result(NONSCALAR_VECTOR)

    def result_names(self) -> Sequence[str]:
        return "res1", "res2"


class Transpose(CustomOp, name="vector.transpose"):
    """Permutes the dimensions of a vector.

    Dimension `i` of the result is dimension `permutation[i]` of the source.
    """

    syntax = "$source `,` $permutation attr-dict `:` type($source) `to` type($result)"
    traits = (
        keeps_element("operand and result"),
        by_default(result=lambda source, permutation: select_dims(source, permutation)),
    )
    effects = Effect.NONE

    source = Operand(VECTOR)
    permutation = Property(I64_ARRAY)
    result = Result(VECTOR)

    def verify_self(self) -> None:
        source, result = vector_type(self.source), vector_type(self.result)
        if source.rank != result.rank:
            raise self.error(f"vector result rank mismatch: {result.rank}")
        if len(self.permutation) != result.rank:
            raise self.error(f"transposition length mismatch: {len(self.permutation)}")
        for position, dim in enumerate(self.permutation):
            if not 0 <= dim < source.rank:
                raise self.error(f"transposition index out of range: {dim}")
            if dim in self.permutation[:position]:
                raise self.error(f"duplicate position index: {dim}")
            if result.shape[position] != source.shape[dim]:
                raise self.error(f"dimension size mismatch at: {dim}")


class _Cast(CustomOp):
    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    effects = Effect.NONE

    source = Operand(VECTOR)
    result = Result(VECTOR)


class ShapeCast(_Cast, name="vector.shape_cast"):
    """The same elements in row-major order, in another shape."""

    def verify_self(self) -> None:
        source, result = vector_type(self.source), vector_type(self.result)
        if source.element is not result.element:
            raise self.error("has different source and result element types")
        for noun, old, new in (
            ("elements", source.size, result.size),
            ("scalable dims", len(source.scalable), len(result.scalable)),
        ):
            if old != new:
                counts = f"at source ({old}) and result ({new})"
                raise self.error(f"has different number of {noun} {counts}")


class BitCast(_Cast, name="vector.bitcast"):
    """The bits of each row as elements of another type."""

    traits = (
        holds(
            "all of {source, result} have same rank",
            lambda op: op.source.type.rank == op.result.type.rank,
        ),
    )

    def verify_self(self) -> None:
        source, result = vector_type(self.source), vector_type(self.result)
        for dim, (old, new) in enumerate(zip(extents(source)[:-1], extents(result), strict=False)):
            if old.size != new.size:
                raise self.error(f"dimension size mismatch at: {dim}")
        if row_bits(source) != row_bits(result):
            rows = "minor 1-D vectors" if source.rank else "0-D vector element types"
            raise self.error(f"source/result bitwidth of the {rows} must be equal")
