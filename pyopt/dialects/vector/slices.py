"""Ops that read and replace a box within a vector. Their strides are always 1."""

from collections.abc import Iterable, Sequence
from typing import Self

from pyopt.dialects.vector.common import (
    I64_LIST,
    NONSCALAR_VECTOR,
    extents,
    keeps_element,
    vector_type,
)
from pyopt.ir import Effect, Value
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.type_rules import all_types_match
from pyopt.syntax import CustomOp


class _StridedSlice(CustomOp):
    effects = Effect.NONE

    offsets = Property(I64_LIST)
    strides = Property(I64_LIST)

    def _confine(self, what: str, values: Iterable[int], low: int, limits: Iterable[int]) -> None:
        for dim, (value, limit) in enumerate(zip(values, limits, strict=False)):
            if not low <= value < limit:
                bounds = f"[{low}, {limit})"
                raise self.error(f"expected {what} dimension {dim} to be confined to {bounds}")

    def _verify_strides(self) -> None:
        if any(stride != 1 for stride in self.strides):
            raise self.error("expected strides to be confined to [1, 2)")

    def _verify_ends(self, what: str, sizes: Sequence[int], whole: Sequence[int]) -> None:
        for dim, (offset, size, limit) in enumerate(zip(self.offsets, sizes, whole, strict=False)):
            if not 0 <= offset + size <= limit:
                raise self.error(
                    f"expected sum(offsets, {what}) dimension {dim} "
                    f"to be confined to [1, {limit + 1})"
                )


class ExtractStridedSlice(_StridedSlice, name="vector.extract_strided_slice"):
    """Reads a box of elements from a vector.

    The lists cover the leading dimensions; the others are taken whole.
    """

    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    traits = (keeps_element("operand and result"),)

    source = Operand(NONSCALAR_VECTOR)
    sizes = Property(I64_LIST)
    result = Result(NONSCALAR_VECTOR)

    @classmethod
    def create(cls, source: Value, offsets: Sequence[int], sizes: Sequence[int]) -> Self:
        type = vector_type(source)
        return cls.build(
            source=source,
            offsets=offsets,
            sizes=sizes,
            strides=[1] * len(sizes),
            result=type.with_shape([*sizes, *type.shape[len(sizes) :]]),
        )

    def verify_self(self) -> None:
        source, sizes = vector_type(self.source), self.sizes
        if not len(self.offsets) == len(sizes) == len(self.strides):
            raise self.error("expected offsets, sizes and strides attributes of same size")
        if len(sizes) > source.rank:
            raise self.error("expected offsets attribute of rank no greater than vector rank")
        self._confine("offsets", self.offsets, 0, source.shape)
        self._confine("sizes", sizes, 1, (size + 1 for size in source.shape))
        self._verify_strides()
        self._verify_ends("sizes", sizes, source.shape)
        wanted = source.with_shape([*sizes, *source.shape[len(sizes) :]])
        if self.result.type is not wanted:
            raise self.error(f"expected result type to be '{wanted}'")
        for dim in sorted(source.scalable):
            if wanted.shape[dim] != source.shape[dim]:
                raise self.error(
                    f"expected size at idx={dim} to match the corresponding base size from the "
                    f"input vector ({wanted.shape[dim]} vs {source.shape[dim]})"
                )


class InsertStridedSlice(_StridedSlice, name="vector.insert_strided_slice"):
    """A vector with a box of elements replaced.

    There is an offset for each dimension of `dest`. The value fills its last dimensions.
    """

    syntax = "$value `,` $dest attr-dict `:` type($value) `into` type($dest)"
    traits = (keeps_element("operand #0 and result"), all_types_match("dest", "result"))

    value = Operand(NONSCALAR_VECTOR)
    dest = Operand(NONSCALAR_VECTOR)
    result = Result(NONSCALAR_VECTOR)

    @classmethod
    def create(cls, value: Value, dest: Value, offsets: Sequence[int]) -> Self:
        strides = [1] * vector_type(value).rank
        return cls.build(value=value, dest=dest, offsets=offsets, strides=strides)

    def verify_self(self) -> None:
        part, dest = vector_type(self.value), vector_type(self.dest)
        if len(self.offsets) != dest.rank:
            raise self.error("expected offsets of same size as destination vector rank")
        if len(self.strides) != part.rank:
            raise self.error("expected strides of same size as source vector rank")
        if (added := dest.rank - part.rank) < 0:
            raise self.error("expected source rank to be no greater than destination rank")
        self._confine("offsets", self.offsets, 0, dest.shape)
        self._verify_strides()
        self._verify_ends("source vector shape", (0,) * added + part.shape, dest.shape)
        pairs = zip(extents(part), extents(dest)[added:], strict=True)
        for dim, (inner, outer) in enumerate(pairs):
            if inner.is_scalable != outer.is_scalable:
                raise self.error(f"mismatching scalable flags (at source vector idx={dim})")
            if inner.is_scalable and inner != outer:
                raise self.error(
                    f"expected size at idx={dim} to match the corresponding base size from the "
                    f"input vector ({inner.size} vs {outer.size})"
                )
