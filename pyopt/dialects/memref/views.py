"""Views that lay a buffer's elements out anew."""

from pyopt.dialects import shaped
from pyopt.dialects.memref.common import STRIDED_MEMREF, one_dimensional
from pyopt.dialects.memref.layout import (
    Layout,
    layout_of,
    memref_type,
    strided_like,
    with_canonical_layout,
)
from pyopt.dialects.shaped import static_sizes, verify_dynamic_size_count
from pyopt.ir import DYNAMIC, AffineMap, Effect
from pyopt.ir.attribute_kinds import AFFINE_MAP
from pyopt.ir.constraints import ANY_MEMREF, INDEX, MEMREF, exactly
from pyopt.ir.fields import Operand, Operands, Property, Result
from pyopt.ir.interfaces import ViewLike
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import AnyMemRefType, MemRefType, i8
from pyopt.syntax import CustomOp, Notation, Printer, Reader


def transposed_type(source: MemRefType, permutation: AffineMap) -> MemRefType:
    strides, offset = layout_of(source)
    layout = Layout(tuple(permutation.select(strides)), offset)
    return strided_like(source, permutation.select(source.shape), layout)


class BareMap(Notation):
    """`(i, j) -> (j, i)`"""

    rule = "affine_map"

    def read(self, reader: Reader, map: AffineMap) -> AffineMap:
        return map

    def write(self, p: Printer, map: AffineMap) -> str:
        return map.body


class Transpose(CustomOp, ViewLike, name="memref.transpose"):
    """A view with the dimensions permuted.

    Dimension `i` of the result is dimension `permutation.results[i]` of the source.
    """

    syntax = "$source custom<BareMap>($permutation) attr-dict `:` type($source) `to` type($result)"
    notations = (BareMap,)
    result_name = "transpose"
    traits = (by_default(result=transposed_type),)
    effects = Effect.NONE

    source = Operand(STRIDED_MEMREF)
    permutation = Property(AFFINE_MAP)
    result = Result(STRIDED_MEMREF)

    def could_result_from(self, source: MemRefType, permutation: AffineMap) -> bool:
        """Whether the result's type fits, however its layout is spelt."""
        wanted = with_canonical_layout(transposed_type(source, permutation))
        return with_canonical_layout(memref_type(self.result)) is wanted

    def verify_self(self) -> None:
        source, permutation = memref_type(self.source), self.permutation
        if not permutation.is_permutation:
            raise self.error("expected a permutation map")
        if permutation.num_dims != source.rank:
            raise self.error("expected a permutation map of same rank as the input")
        if not self.could_result_from(source, permutation):
            wanted = with_canonical_layout(transposed_type(source, permutation))
            raise self.error(
                f"result type '{self.result.type}' is not equivalent to "
                f"the canonical transposed input type '{wanted}'"
            )


class View(CustomOp, ViewLike, name="memref.view"):
    """A contiguous memref of any element type, some way into a buffer of bytes."""

    syntax = """
        $source `[` $byte_shift `]` `` `[` $dynamic_sizes `]`
        attr-dict `:` type($source) `to` type($result)
    """
    result_name = "view"
    effects = Effect.NONE

    source = Operand(one_dimensional(exactly(i8, "8-bit signless integer")))
    byte_shift = Operand(INDEX)
    dynamic_sizes = Operands(INDEX)
    result = Result(MEMREF)

    def verify_self(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        for noun, type in (("base", source), ("result", result)):
            if not type.has_identity_layout:
                raise self.error(f"unsupported map for {noun} memref type '{type}'", named=False)
        if source.memory_space is not result.memory_space:
            raise self.error(
                f"different memory spaces specified for base memref type '{source}' "
                f"and view memref type '{result}'",
                named=False,
            )
        verify_dynamic_size_count(self, self.dynamic_sizes)


class ReinterpretCast(shaped.Slice, ViewLike, name="memref.reinterpret_cast"):
    """A view of the same buffer with a new offset, sizes and strides.

    Its one offset and its strides count from the start of the buffer, not from the source.
    """

    syntax = """
        $source `to` `offset` `` `:` $offsets `,` `sizes` `` `:` $sizes `,`
        `strides` `` `:` $strides attr-dict `:` type($source) `to` type($result)
    """
    result_name = "reinterpret_cast"
    effects = Effect.NONE

    source = Operand(ANY_MEMREF)
    result = Result(STRIDED_MEMREF)

    def verify_self(self) -> None:
        source, result = self.source.type, memref_type(self.result)
        assert isinstance(source, AnyMemRefType)
        self.verify_lists(1, result.rank)
        both = f"specified for source type '{source}' and result memref type '{result}'"
        if source.memory_space is not result.memory_space:
            raise self.error(f"different memory spaces {both}", named=False)
        if source.element is not result.element:
            raise self.error(f"different element types {both}", named=False)
        strides, offset = layout_of(result)
        for noun, given, typed in (
            ("size", self.sizes, result.shape),
            ("offset", self.offsets, (offset,)),
            ("stride", self.strides, strides),
        ):
            for dim, (wanted, found) in enumerate(zip(static_sizes(given), typed, strict=True)):
                if found not in (DYNAMIC, wanted):
                    number = "dynamic" if wanted == DYNAMIC else wanted
                    place = f" in dim = {dim}" * (noun != "offset")
                    raise self.error(
                        f"expected result type with {noun} = {number} instead of {found}{place}",
                        named=False,
                    )
