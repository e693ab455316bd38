"""Ops with a region that computes an element from its indices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from pyopt.dialects import shaped
from pyopt.dialects.tensor.creation import Sized
from pyopt.dialects.tensor.sizes import Dim
from pyopt.ir import DYNAMIC, Block, Effect, Mixed, Region, Type, Value
from pyopt.ir.constraints import RANKED_TENSOR
from pyopt.ir.fields import Flag, MixedOperands, Operand, Result, SubRegion
from pyopt.ir.traits import verify_terminators
from pyopt.ir.types import TensorType, index
from pyopt.ir.values import constant_int
from pyopt.syntax import CustomOp

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class Yield(CustomOp, name="tensor.yield"):
    """Gives the element of a `tensor.generate` or a `tensor.pad`."""

    syntax = "$value attr-dict `:` type($value)"
    effects = Effect.NONE
    is_terminator = True
    parents = ("tensor.generate", "tensor.pad")

    value = Operand()


class _Generator(CustomOp):
    implicit_terminator = Yield  # if the text leaves it out, the verifier reports a missing operand
    effects = Effect.NONE
    has_recursive_effects = True

    region = SubRegion(blocks="one")

    @property
    def body(self) -> Block:
        return self.region.entry

    @property
    def yielded(self) -> Value:
        return self.body.terminator.operands[0]

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)


class Generate(Sized, _Generator, name="tensor.generate"):
    """A tensor whose region computes each element from its indices."""

    syntax = "$dynamic_sizes $region attr-dict `:` type($result)"
    result_name = "generated"

    region = SubRegion("one", "body")

    def verify_regions(self) -> None:
        super().verify_regions()
        if any(type is not index for type in self.body.argument_types):
            raise self.error("all body arguments must be index", named=False)
        if len(self.body.arguments) != self.result.ranked_type.rank:
            raise self.error("must have one body argument per input dimension", named=False)
        if self.yielded.type is not self.result.ranked_type.element:
            raise self.error(
                "body must be terminated with a `yield` operation of the tensor element type"
            )


class Pad(_Generator, shaped.HasResultSizes, name="tensor.pad"):
    """Adds elements before and after each dimension."""

    syntax = """
        $source (`nofold` $nofold^)? `low` `` $low `high` `` $high $region
        attr-dict `:` type($source) `to` type($result)
    """
    result_name = "padded"

    source = Operand(RANKED_TENSOR)
    low = MixedOperands("static_low")
    high = MixedOperands("static_high")
    nofold = Flag()
    result = Result(RANKED_TENSOR)

    @classmethod
    def create(
        cls,
        source: Value,
        low: Sequence[Mixed],
        high: Sequence[Mixed],
        padding: Value | Region,
        type: Type | None = None,
        *,
        nofold: bool = False,
    ) -> Self:
        """`padding` is the value of every new element, or else the op's region."""
        if isinstance(padding, Value):
            body = Block([index] * len(low))
            body.insert(Yield([padding]))
            padding = Region(body)
        type = type or cls.inferred_type(source, low, high)
        return cls.build(
            source=source, low=low, high=high, nofold=nofold, region=padding, result=type
        )

    @staticmethod
    def inferred_type(source: Value, low: Sequence[Mixed], high: Sequence[Mixed]) -> TensorType:
        type = source.ranked_type
        parts = zip(type.shape, shaped.static_sizes(low), shaped.static_sizes(high), strict=True)
        return TensorType(tuple(DYNAMIC if DYNAMIC in p else sum(p) for p in parts), type.element)

    @property
    def uniform_padding(self) -> Value | None:
        """The value of every new element, if the body does nothing but yield that."""
        value = self.yielded
        is_uniform = value.constant is not None or value.block is not self.body
        return value if is_uniform and not self.all_effects() else None

    @property
    def may_add_elements(self) -> bool:
        return any(constant_int(amount) != 0 for amount in (*self.low, *self.high))

    def padding_outside(self, builder: Builder) -> Value:
        """The uniform padding, for use at the builder. A constant in the body is copied there."""
        padding = self.uniform_padding
        assert padding
        is_inside = padding.block is self.body
        return builder.clone(padding.owner).result if padding.owner and is_inside else padding

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        sizes: list[Mixed] = list(self.result.ranked_type.shape)
        for dim, (low, high) in enumerate(zip(self.low, self.high, strict=True)):
            if sizes[dim] == DYNAMIC:
                inner = builder.emit_folded(Dim.create(self.source, builder.constant(dim)))
                sizes[dim] = shaped.total_size(builder, [inner, low, high])
        return [sizes]

    def verify_self(self) -> None:
        source, result, low, high = self.source, self.result.ranked_type, self.low, self.high
        if not source.ranked_type.rank == len(low) == len(high):
            raise self.error(
                f"failed to infer expectedType from sourceType '{source.type}', "
                f"specified resultType is '{result}'",
                named=False,
            )
        inferred = self.inferred_type(source, low, high)
        if inferred.rank != result.rank or any(
            wanted not in (found, DYNAMIC)
            for wanted, found in zip(inferred.shape, result.shape, strict=True)
        ):
            message = f"specified type '{result}' does not match the inferred type '{inferred}'"
            raise self.error(message, named=False)
        if DYNAMIC in low + high or len(shaped.dynamic_sizes(low + high)) != len(self.operands) - 1:
            raise self.error("expected a value for each dynamic padding amount")

    def verify_regions(self) -> None:
        super().verify_regions()
        result = self.result.ranked_type
        if len(self.body.arguments) != result.rank:
            raise self.error(f"expected the block to have {result.rank} arguments", named=False)
        for argument in self.body.arguments:
            if argument.type is not index:
                raise self.error(f"expected block argument {argument.index + 1} to be an index")
        if self.yielded.type is not result.element:
            raise self.error("expected yield type to match shape element type")
