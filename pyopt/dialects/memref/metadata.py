"""Ops that ask, or promise, something about a memref other than its contents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyopt.dialects import shaped
from pyopt.dialects.memref.common import STRIDED_MEMREF
from pyopt.dialects.memref.layout import contiguous_like, layout_of, memref_type
from pyopt.ir import DYNAMIC, Effect, Mixed, Type, Value
from pyopt.ir.attribute_kinds import I32
from pyopt.ir.constraints import ANY_MEMREF, INDEX, MEMREF, TypeConstraint
from pyopt.ir.fields import Operand, Operands, Property, Result, Results
from pyopt.ir.interfaces import ViewLike
from pyopt.ir.type_rules import by_default, inference_error, same_operands_and_result_type
from pyopt.ir.types import MemRefType, UnrankedMemRefType, index, shape_of
from pyopt.ir.values import as_mixed
from pyopt.syntax import CustomOp

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class Dim(shaped.Dim, name="memref.dim"):
    """The size of one dimension of a memref.

    Its syntax takes any type, because old releases used it for tensors too.
    """

    source = Operand(
        TypeConstraint(
            "unranked.memref of any type values or non-0-ranked.memref of any type values",
            lambda type: (
                isinstance(type, UnrankedMemRefType)
                or (isinstance(type, MemRefType) and type.rank > 0)
            ),
        )
    )


class Rank(shaped.Rank, name="memref.rank"):
    """The number of a memref's dimensions."""

    source = Operand(ANY_MEMREF)


class _Extraction(CustomOp):
    syntax = "$source `:` type($source) `->` type(results) attr-dict"
    effects = Effect.NONE


class ExtractAlignedPointerAsIndex(_Extraction, name="memref.extract_aligned_pointer_as_index"):
    """The address of a memref's buffer, as an index."""

    result_name = "intptr"

    source = Operand(ANY_MEMREF)
    result = Result(INDEX)


def _base_type(source: MemRefType) -> Type:
    return contiguous_like(source, ())


def _size_and_stride_types(source: MemRefType) -> list[Type]:
    return [index] * (2 * source.rank)


class ExtractStridedMetadata(_Extraction, ViewLike, name="memref.extract_strided_metadata"):
    """A memref's underlying buffer, offset, sizes and strides."""

    traits = (by_default(base_buffer=_base_type, sizes_and_strides=_size_and_stride_types),)

    source = Operand(STRIDED_MEMREF)
    base_buffer = Result(
        TypeConstraint(
            f"{STRIDED_MEMREF.description} of rank 0",
            lambda type: STRIDED_MEMREF.accepts(type) and not shape_of(type),
        )
    )
    offset = Result(INDEX)
    sizes_and_strides = Results(INDEX)

    @property
    def sizes(self) -> Sequence[Value]:
        return self.sizes_and_strides[: len(self.sizes_and_strides) // 2]

    @property
    def strides(self) -> Sequence[Value]:
        return self.sizes_and_strides[len(self.sizes_and_strides) // 2 :]

    def result_names(self) -> Sequence[str]:
        names = ["base_buffer", "offset"]
        if self.sizes:
            other_sizes = [""] * (len(self.sizes) - 1)  # they share the name of the first
            names += ["sizes", *other_sizes, "strides"]
        return names

    def verify_self(self) -> None:
        source = memref_type(self.source)
        inferred = (_base_type(source), index, *_size_and_stride_types(source))
        if self.result_types != inferred:
            raise inference_error(self, inferred)


class AssumeAlignment(CustomOp, ViewLike, shaped.HasResultSizes, name="memref.assume_alignment"):
    """Gives its operand back, with a promise about its alignment."""

    syntax = "$source `,` $alignment attr-dict `:` type($source)"
    result_name = "assume_align"
    effects = Effect.NONE
    traits = (same_operands_and_result_type,)

    alignment = Property(I32.where("whose value is positive", lambda value: value > 0))
    source = Operand(MEMREF)
    result = Result(MEMREF)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        return [shaped.sizes_of(builder, self.source)]

    def verify_self(self) -> None:
        if self.result.type is not self.source.type:
            raise inference_error(self, [self.source.type])
        if self.alignment.bit_count() != 1:
            raise self.error("alignment must be power of 2")


def _keeps_types(op: CustomOp) -> None:
    if op.operand_types != op.result_types:
        raise op.error("operand types and result types must match")


class DistinctObjects(CustomOp, name="memref.distinct_objects"):
    """Gives its operands back, with the promise that they do not overlap."""

    syntax = "$inputs attr-dict `:` type($inputs)"
    traits = (_keeps_types, by_default(outputs=lambda inputs: inputs))
    effects = Effect.NONE

    inputs = Operands(MEMREF)
    outputs = Results(MEMREF)

    def verify_self(self) -> None:
        if not self.inputs:
            raise self.error("expected at least one operand")


def known_metadata(type: MemRefType, given: Sequence[Mixed]) -> list[Mixed]:
    """The offset, sizes and strides: integers where the type or a constant has them."""
    strides, offset = layout_of(type)
    pairs = zip((offset, *type.shape, *strides), given, strict=True)
    return [as_mixed(item) if number == DYNAMIC else number for number, item in pairs]
