"""Ops that combine the elements along some dimensions."""

from collections.abc import Iterable, Sequence
from typing import Self

from pyopt.dialects.arith.options import FAST_MATH, FAST_MATH_FLAGS
from pyopt.dialects.vector.common import (
    NONSCALAR_VECTOR,
    VECTOR,
    keeps_element,
    mask_type,
    select_dims,
    vector_or_scalar,
    vector_type,
)
from pyopt.dialects.vector.kinds import KIND, can_combine
from pyopt.dialects.vector.masks import Maskable
from pyopt.ir import Attribute, Effect, Type, Value
from pyopt.ir.attribute_kinds import BOOL, I64, I64_ARRAY
from pyopt.ir.fields import Operand, OptionalOperand, Property, Result
from pyopt.ir.type_rules import all_types_match, derived
from pyopt.ir.types import VectorType
from pyopt.syntax import CustomOp


class Reduction(CustomOp, Maskable, name="vector.reduction"):
    """All the elements of a row, and `acc`, combined into a scalar."""

    syntax = """
        $kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict
        `:` type($source) `into` type($result)
    """
    traits = (
        keeps_element("source operand and result"),
        derived("dest and acc have the same type", acc=lambda result: result),
    )
    effects = Effect.NONE

    kind = Property(KIND)
    source = Operand(VECTOR)
    acc = OptionalOperand()
    fastmath = Property(FAST_MATH_FLAGS, default=FAST_MATH())
    result = Result()

    @classmethod
    def create(
        cls, kind: str, source: Value, acc: Value | None = None, fastmath: Attribute | None = None
    ) -> Self:
        element = vector_type(source).element
        return cls.build(kind=kind, source=source, acc=acc, fastmath=fastmath, result=element)

    @property
    def mask_type(self) -> VectorType:
        return mask_type(vector_type(self.source))

    def verify_self(self) -> None:
        if (rank := vector_type(self.source).rank) > 1:
            raise self.error(f"unsupported reduction rank: {rank}")
        if not can_combine(self.kind, type := self.result.type):
            raise self.error(f"unsupported reduction type ''{type}'' for kind '{self.kind}'")


class MultiReduction(CustomOp, Maskable, name="vector.multi_reduction"):
    """Combines the elements along `dims`, and then those with `acc`."""

    syntax = "$kind `,` $source `,` $acc attr-dict $dims `:` type($source) `to` type($result)"
    traits = (
        all_types_match("result", "acc", called=("dest", "acc")),
        keeps_element("source operand and result"),
    )
    effects = Effect.NONE

    kind = Property(KIND)
    source = Operand(NONSCALAR_VECTOR)
    acc = Operand()
    dims = Property(I64_ARRAY, "reduction_dims")
    result = Result()

    @classmethod
    def create(cls, kind: str, source: Value, acc: Value, dims: Iterable[int]) -> Self:
        return cls.build(kind=kind, source=source, acc=acc, dims=sorted(dims))

    @property
    def reduced_dims(self) -> list[int]:
        """In order. Upstream accepts `dims` that repeat or that the source lacks."""
        return [dim for dim in range(vector_type(self.source).rank) if dim in self.dims]

    @property
    def kept_dims(self) -> list[int]:
        return [dim for dim in range(vector_type(self.source).rank) if dim not in self.dims]

    @property
    def mask_type(self) -> VectorType:
        return mask_type(vector_type(self.source))

    def verify_self(self) -> None:
        source = vector_type(self.source)
        wanted: Type = vector_or_scalar(select_dims(source, self.kept_dims))
        if self.result.type is not wanted:
            raise self.error(
                f"destination type '{self.result.type}' is incompatible with source type '{source}'"
            )


class Scan(CustomOp, name="vector.scan"):
    """The running combination along one dimension, and its last value."""

    syntax = "$kind `,` $source `,` $initial attr-dict `:` type($source) `,` type($initial)"
    traits = (
        all_types_match("source", "dest"),
        all_types_match("initial", "accumulated", called=("initial_value", "accumulated_value")),
    )
    effects = Effect.NONE

    kind = Property(KIND)
    source = Operand(NONSCALAR_VECTOR)
    initial = Operand(VECTOR)
    dim = Property(I64, "reduction_dim")
    inclusive = Property(BOOL)
    dest = Result(NONSCALAR_VECTOR)
    accumulated = Result(VECTOR)

    def result_names(self) -> Sequence[str]:
        return "dest", "accumulated_value"

    def verify_self(self) -> None:
        source, initial = vector_type(self.source), vector_type(self.initial)
        if not 0 <= self.dim < source.rank:
            raise self.error(f"reduction dimension {self.dim} has to be less than {source.rank}")
        if initial.rank != source.rank - 1:
            raise self.error(
                f"initial value rank {initial.rank} has to be equal to {source.rank - 1}"
            )
        if initial.shape != source.shape[: self.dim] + source.shape[self.dim + 1 :]:
            raise self.error("incompatible input/initial value shapes")
        if not can_combine(self.kind, source.element):
            raise self.error(
                f"unsupported reduction type '{source.element}' for kind '{self.kind}'"
            )
