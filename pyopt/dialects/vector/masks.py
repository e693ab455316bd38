"""Masks, and the op that puts another under one."""

from typing import ClassVar, Self

from pyopt.dialects.vector.common import MASK, extents, vector_of, vector_type
from pyopt.ir import Block, Effect, Operation, Region, Type, Value
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.constraints import I1, INDEX
from pyopt.ir.fields import Operand, Operands, OptionalOperand, Property, Result, Results, SubRegion
from pyopt.ir.interfaces import ReturnLike
from pyopt.ir.types import VectorType
from pyopt.syntax import Attributes, CustomOp, ForwardingForm, Printer, Reader, ValueRef


class ConstantMask(CustomOp, name="vector.constant_mask"):
    """True in the box of these sizes that starts at the first element."""

    syntax = "$sizes attr-dict `:` type($result)"
    effects = Effect.NONE

    sizes = Property(I64_ARRAY, "mask_dim_sizes")
    result = Result(vector_of(I1))

    def verify_self(self) -> None:
        sizes, dimensions = self.sizes, extents(self.result.type)
        if not dimensions:
            if len(sizes) != 1:
                raise self.error("array attr must have length 1 for 0-D vectors", named=False)
            if sizes[0] not in (0, 1):
                raise self.error("mask dim size must be either 0 or 1 for 0-D vectors", named=False)
            return
        if len(sizes) != len(dimensions):
            raise self.error("must specify array attr of size equal vector result rank")
        for size, extent in zip(sizes, dimensions, strict=True):
            if not 0 <= size <= extent.size:
                raise self.error("array attr of size out of bounds of vector result dimension size")
            if extent.is_scalable and size not in (0, extent.size):
                raise self.error("only supports 'none set' or 'all set' scalable dimensions")
        if any(sizes) and not all(sizes):
            raise self.error(
                "expected all mask dim sizes to be zeros, "
                "as a result of conjunction with zero mask dim"
            )


class CreateMask(CustomOp, name="vector.create_mask"):
    """A mask that is true in a box of sizes given at run time.

    As `ConstantMask`. A size may be negative, or larger than the vector.
    """

    syntax = "$sizes attr-dict `:` type($result)"
    effects = Effect.NONE

    sizes = Operands(INDEX)
    result = Result(vector_of(I1))

    def verify_self(self) -> None:
        rank = vector_type(self.result).rank
        if not rank and len(self.sizes) != 1:
            raise self.error("must specify exactly one operand for 0-D create_mask")
        if rank and len(self.sizes) != rank:
            raise self.error("must specify an operand for each result vector dimension")


class Maskable(Operation):
    """An op that a `vector.mask` may hold."""

    takes_passthru: ClassVar[bool] = False

    @property
    def mask_type(self) -> VectorType:
        """The type of the mask that it would need."""
        raise NotImplementedError

    @property
    def masking_op(self) -> "Mask | None":
        return self.parent if isinstance(self.parent, Mask) else None

    @property
    def is_context_dependent(self) -> bool:
        return self.masking_op is not None


class Yield(ForwardingForm, ReturnLike, name="vector.yield"):
    """Ends the region of a `vector.mask`."""


class Mask(CustomOp, name="vector.mask"):
    """Runs one op on the lanes where the mask is true. The others get `passthru`."""

    form = "_VECTOR_MASK"
    effects = Effect.NONE
    has_recursive_effects = True

    mask = Operand(MASK)
    passthru = OptionalOperand()
    outputs = Results()
    region = SubRegion("one", "maskRegion")

    @classmethod
    def create(cls, masked: Operation, mask: Value, passthru: Value | None = None) -> Self:
        """Takes in `masked`, an op that nothing uses yet."""
        block = Block()
        block.insert(masked)
        block.insert(Yield(masked.results, location=masked.location))
        return cls.build(
            mask=mask, passthru=passthru, outputs=masked.result_types, region=Region(block)
        )

    @property
    def masked(self) -> Maskable | None:
        """None if the region only yields."""
        first = self.region.entry.first
        return first if isinstance(first, Maskable) else None

    @property
    def yielded(self) -> list[Value]:
        assert self.region.entry.last
        return self.region.entry.last.operands

    @classmethod
    def parse(
        cls,
        reader: Reader,
        mask: ValueRef,
        passthru: ValueRef | None,
        region: Region,
        attributes: Attributes,
        mask_type: Type,
        types: list[Type] | None,
    ) -> Self:
        block = region.blocks[0] if region.blocks else region.append(Block())
        if not isinstance(block.last, Yield):
            values = block.last.results if block.last and block.last is block.first else ()
            block.insert(Yield(values, location=reader.op_location))
        operands = [reader.value(mask, mask_type)]
        if passthru:
            if not types:
                raise reader.error("expects a result if passthru operand is provided")
            operands.append(reader.value(passthru, types[0]))
        return cls(operands, types or (), attributes, [region])

    def print(self, p: Printer) -> str:
        inner = self.region.entry.first
        assert isinstance(inner, CustomOp)
        types = p[self.mask.type] + (f" -> {p.types(self.results)}" if self.results else "")
        body = f"{{ {inner.name}{inner.print(p)} }}"
        return f" {p.join(self.operands)} {body}{p.attributes(self)} : {types}"

    def verify_regions(self) -> None:
        block = self.region.entry
        if block.arguments:
            raise self.error("region should have no arguments")
        *held, last = block
        if len(held) > 1:
            raise self.error("expects only one operation to mask")
        if not isinstance(last, Yield):
            raise self.error("expects a terminator within the mask region")
        if len(last.operands) != len(self.results):
            raise self.error("expects number of results to match mask region yielded values")
        if not held:
            return
        if not (masked := self.masked):
            raise self.error("expects a MaskableOpInterface within the mask region")
        self._verify_results(masked)
        if self.mask.type is not masked.mask_type:
            raise self.error(f"expects a '{masked.mask_type}' mask for the maskable operation")
        if self.passthru and not masked.takes_passthru:
            raise self.error("doesn't expect a passthru argument for this maskable operation")
        if self.passthru and masked.result_types != (self.passthru.type,):
            raise self.error("expects passthru type to match result type")

    def _verify_results(self, masked: Operation) -> None:
        if len(masked.results) != len(self.results):
            raise self.error(
                "expects number of results to match maskable operation number of results"
            )
        if list(masked.results) != self.yielded:
            raise self.error(
                "expects all the results from the MaskableOpInterface to match all the values "
                "returned by the terminator"
            )
        if masked.result_types != self.result_types:
            raise self.error("expects result type to match maskable operation result type")
