"""Ops that ask, or promise, something about a memref other than its contents."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects import shaped
from pyopt.dialects.memref.common import STRIDED_MEMREF, ParsedType
from pyopt.dialects.memref.layout import contiguous_like, memref_type
from pyopt.ir import Effect, Type, Value
from pyopt.ir.constraints import ANY_MEMREF, I32, INDEX, MEMREF, TypeConstraint
from pyopt.ir.fields import Operand, Operands, Property, Result, Results
from pyopt.ir.interfaces import ViewLike
from pyopt.ir.type_rules import inference_error, same_operands_and_result_type
from pyopt.ir.types import AnyMemRefType, MemRefType, UnrankedMemRefType, index, shape_of
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef


class Dim(shaped.Dim, name="memref.dim"):
    """Its form lets any type be written, since it once served tensors too."""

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
    written_types = AnyMemRefType

    source = Operand(ANY_MEMREF)


class _Extraction(shaped.ShapedForm):
    """`%a, %b = op %memref : type -> type, type`"""

    form = "_MEMREF_METADATA"
    effects = Effect.NONE

    @classmethod
    def parse(
        cls, reader: Reader, ref: ValueRef, type: Type, results: list[Type], attributes: Attributes
    ) -> Self:
        cls.check_written(reader, type)
        return cls([reader.value(ref, type)], results, attributes)

    def print(self, p: Printer) -> str:
        return f" {p.typed(self.operands)} -> {p.types(self.results)}{p.attributes(self)}"


class ExtractAlignedPointerAsIndex(_Extraction, name="memref.extract_aligned_pointer_as_index"):
    written_types = AnyMemRefType
    result_name = "intptr"

    source = Operand(ANY_MEMREF)
    result = Result(INDEX)


class ExtractStridedMetadata(_Extraction, ViewLike, name="memref.extract_strided_metadata"):
    written_types = MemRefType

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

    @classmethod
    def create(cls, source: Value) -> Self:
        return cls([source], _metadata_types(source))

    def result_names(self) -> Sequence[str]:
        rank = len(self.sizes)
        return [
            "base_buffer",
            "offset",
            *(["sizes", *[""] * (rank - 1), "strides"] if rank else []),
        ]

    def verify_self(self) -> None:
        if self.result_types != (inferred := _metadata_types(self.source)):
            raise inference_error(self, inferred)


def _metadata_types(source: Value) -> tuple[Type, ...]:
    type = memref_type(source)
    return (contiguous_like(type, ()), index, *[index] * 2 * type.rank)


class AssumeAlignment(CustomOp, ViewLike, name="memref.assume_alignment"):
    form = "_MEMREF_ALIGNED"
    result_name = "assume_align"
    effects = Effect.NONE
    traits = (same_operands_and_result_type,)

    alignment = Property(I32.where("whose value is positive", lambda value: value > 0))
    source = Operand(MEMREF)
    result = Result(MEMREF)

    @classmethod
    def parse(cls, reader: Reader, ref: ValueRef, alignment: int, typing: ParsedType) -> Self:
        attributes, type = typing
        source = reader.value(ref, reader.expect(type, MemRefType))
        return cls.build(attributes, source=source, alignment=alignment, result=type)

    def print(self, p: Printer) -> str:
        return f" {p[self.source]}, {self.alignment}{p.attributes(self)} : {p[self.source.type]}"

    def verify_self(self) -> None:
        if self.result.type is not self.source.type:
            raise inference_error(self, [self.source.type])
        if self.alignment.bit_count() != 1:
            raise self.error("alignment must be power of 2")


class DistinctObjects(CustomOp, name="memref.distinct_objects"):
    """Gives its operands back, with the promise that they do not overlap."""

    form = "_MEMREF_DISTINCT"
    effects = Effect.NONE

    inputs = Operands(MEMREF)
    outputs = Results(MEMREF)

    @classmethod
    def parse(
        cls, reader: Reader, refs: list[ValueRef], attributes: Attributes, types: list[Type]
    ) -> Self:
        return cls(reader.values(refs, types), types, attributes)

    def print(self, p: Printer) -> str:
        return f" {p.join(self.inputs)}{p.attributes(self)} : {p.types(self.inputs)}"

    def verify_self(self) -> None:
        if self.operand_types != self.result_types:
            raise self.error("operand types and result types must match")
        if not self.inputs:
            raise self.error("expected at least one operand")
