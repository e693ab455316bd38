"""Loads and stores that a machine has instructions for: contiguous, masked or indexed."""

from collections.abc import Sequence
from typing import ClassVar, Self

from pyopt.dialects.memref.common import ALIGNMENT, STATIC_MEMREF
from pyopt.dialects.memref.layout import has_unit_last_stride, memref_type, with_canonical_layout
from pyopt.dialects.shaped import tied_result_types
from pyopt.dialects.vector.common import (
    MASK,
    NONSCALAR_VECTOR,
    VECTOR,
    mask_type,
    vector_of,
    vector_type,
)
from pyopt.dialects.vector.indexed import AtIndices
from pyopt.dialects.vector.masks import Maskable
from pyopt.ir import Effect, Type, Value
from pyopt.ir.attribute_kinds import BOOL
from pyopt.ir.constraints import I1, INDEX, INTEGER, MEMREF, RANKED_TENSOR, instance_of
from pyopt.ir.fields import Operand, Operands, OptionalProperty, Result, Results
from pyopt.ir.interfaces import ViewLike
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import MemRefType, TensorType, VectorType, element_type, shape_of
from pyopt.syntax import CustomOp

_TENSOR_OR_MEMREF = instance_of(MemRefType | TensorType, "Tensor or MemRef of any type values")
_OFFSETS = vector_of(INTEGER | INDEX, least_rank=1)
_FIXED_MASK = vector_of(I1, least_rank=1, fixed=True)


class VectorAccess(AtIndices):
    """An op that a machine has an instruction for."""

    alignment = OptionalProperty(ALIGNMENT)

    @property
    def _noun(self) -> str:
        return "result" if self.vector.owner is self else "valueToStore"

    def verify_self(self) -> None:
        if self.base_type.element is not self.vector_type.element:
            types = "types" if isinstance(self, Load) else "type"
            raise self.error(f"base and {self._noun} element {types} should match")
        self._verify_indices()

    def _verify_indices(self) -> None:
        if len(self.indices) != self.base_type.rank:
            raise self.error(f"requires {self.base_type.rank} indices")


class _Contiguous(VectorAccess):
    nontemporal = OptionalProperty(BOOL, implied=False)

    def verify_self(self) -> None:
        base, vector = memref_type(self.base), self.vector_type
        is_single = vector.size == 1 and not vector.scalable
        if not is_single and not has_unit_last_stride(base):
            raise self.error("most minor memref dim must have unit stride")
        if base.rank < vector.rank - len(shape_of(base.element)):
            if self.results:
                raise self.error("destination memref has lower rank than the result vector")
            raise self.error("source memref has lower rank than the vector to store")
        if not isinstance(base.element, VectorType):
            super().verify_self()
        elif base.element is not vector:
            raise self.error(f"base memref and {self._noun} vector types should match")
        self._verify_indices()


class Load(_Contiguous, name="vector.load"):
    """Reads a vector from consecutive elements of a memref."""

    syntax = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"

    base = Operand(MEMREF, Effect.READ)
    indices = Operands(INDEX)
    result = Result(VECTOR)

    @classmethod
    def create(cls, type: Type, base: Value, indices: Sequence[Value]) -> Self:
        return cls([base, *indices], [type])


class Store(_Contiguous, name="vector.store"):
    """Writes a vector to consecutive elements of a memref."""

    syntax = "$value `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value)"

    value = Operand(VECTOR)
    base = Operand(MEMREF, Effect.WRITE)
    indices = Operands(INDEX)


class _AtOffsets(VectorAccess):
    """Each lane has its own offset from `base[indices]`."""

    base = Operand()
    indices = Operands(INDEX)
    offsets = Operand(_OFFSETS)


class _Masked(VectorAccess):
    _measure: ClassVar[str] = "dim"  # what an error calls the lanes

    base = Operand()
    indices = Operands(INDEX)
    mask = Operand(MASK)

    def verify_self(self) -> None:
        super().verify_self()
        offsets = [("indices", self.offsets)] if isinstance(self, _AtOffsets) else []
        for noun, other in [*offsets, ("mask", self.mask)]:
            if shape_of(other.type) != self.vector_type.shape:
                measure = self._measure
                raise self.error(f"expected {self._noun} {measure} to match {noun} {measure}")


class _MaskedRead(_Masked):
    syntax = """
        $base `[` $indices `]` `,` $mask `,` $passthru attr-dict
        `:` type($base) `,` type($mask) `,` type($passthru) `into` type($result)
    """
    traits = (by_default(result=lambda passthru: passthru),)

    base = Operand(MEMREF, Effect.READ)
    passthru = Operand(NONSCALAR_VECTOR)
    result = Result(NONSCALAR_VECTOR)

    def verify_self(self) -> None:
        super().verify_self()
        if self.passthru.type is not self.result.type:
            raise self.error("expected pass_thru of same type as result type")


class MaskedLoad(_MaskedRead, name="vector.maskedload"):
    """Reads the active lanes of a vector from a memref.

    Lanes that are masked off touch no memory, and get their `passthru`.
    """

    _measure = "shape"


class ExpandLoad(_MaskedRead, name="vector.expandload"):
    """Each lane that is on takes the next element of memory."""

    mask = Operand(_FIXED_MASK)


class Gather(_MaskedRead, _AtOffsets, Maskable, name="vector.gather"):
    """Each lane reads the element that lies its offset after `base[indices]`."""

    syntax = """
        $base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $passthru attr-dict
        `:` type($base) `,` type($offsets) `,` type($mask) `,` type($passthru) `into` type($result)
    """
    takes_passthru = True

    base = Operand(_TENSOR_OR_MEMREF, Effect.READ)

    @property
    def mask_type(self) -> VectorType:
        return mask_type(vector_type(self.offsets))


class _MaskedWrite(_Masked):
    syntax = """
        $base `[` $indices `]` `,` $mask `,` $value attr-dict
        `:` type($base) `,` type($mask) `,` type($value)
    """

    base = Operand(MEMREF, Effect.WRITE)
    value = Operand(NONSCALAR_VECTOR)


class MaskedStore(_MaskedWrite, name="vector.maskedstore"):
    """Writes the active lanes of a vector to a memref."""

    _measure = "shape"


class CompressStore(_MaskedWrite, name="vector.compressstore"):
    """The lanes that are on go to memory with no gaps between them."""

    mask = Operand(_FIXED_MASK)


class Scatter(_MaskedWrite, _AtOffsets, name="vector.scatter"):
    """Writes each active lane at its own offset from `base[indices]`.

    The reverse of `Gather`. On a tensor it gives a new one.
    """

    syntax = """
        $base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $value attr-dict
        `:` type($base) `,` type($offsets) `,` type($mask) `,` type($value) (`->` type($outputs)^)?
    """
    traits = (by_default(outputs=lambda base: tied_result_types([base])),)

    base = Operand(_TENSOR_OR_MEMREF, Effect.WRITE)
    outputs = Results(RANKED_TENSOR)


class TypeCast(CustomOp, ViewLike, name="vector.type_cast"):
    """The same memory, with dimensions moved between the memref and its vector elements."""

    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    effects = Effect.NONE

    source = Operand(STATIC_MEMREF)
    result = Result(MEMREF)

    def verify_self(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        if not with_canonical_layout(source).has_identity_layout:
            raise self.error("expects operand to be a memref with identity layout")
        if not result.has_identity_layout:
            raise self.error("expects result to be a memref with identity layout")
        if source.memory_space is not result.memory_space:
            raise self.error("expects result in same memory space")
        if element_type(source.element) is not element_type(result.element):
            raise self.error(
                f"expects result and operand with same underlying scalar type: '{result}'"
            )
        if source.shape + shape_of(source.element) != result.shape + shape_of(result.element):
            raise self.error(
                f"expects concatenated result and operand shapes to be equal: '{result}'"
            )
