"""Multiplying and accumulating: element by element, and as an outer product."""

from typing import Self

from pyopt.dialects.vector.common import (
    NONSCALAR_VECTOR,
    extents,
    from_extents,
    keeps_element,
    mask_type,
    vector_of,
    vector_type,
)
from pyopt.dialects.vector.kinds import KIND, can_combine
from pyopt.dialects.vector.masks import Maskable
from pyopt.ir import Effect, Type, Value
from pyopt.ir.constraints import FLOAT
from pyopt.ir.fields import Operand, OptionalOperand, Property, Result
from pyopt.ir.traits import elementwise
from pyopt.ir.type_rules import all_types_match
from pyopt.ir.types import VectorType
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef

_FLOATS = vector_of(FLOAT)


class FMA(CustomOp, name="vector.fma"):
    """`lhs * rhs + acc`, which may be rounded only once."""

    syntax = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"
    traits = (all_types_match("lhs", "rhs", "acc", "result"), elementwise)
    effects = Effect.NONE

    lhs = Operand(_FLOATS)
    rhs = Operand(_FLOATS)
    acc = Operand(_FLOATS)
    result = Result(_FLOATS)


class OuterProduct(CustomOp, Maskable, name="vector.outerproduct"):
    """`lhs[i] * rhs[j]`, combined with `acc[i, j]`. If `rhs` is a scalar there is no `j`."""

    form = "_VECTOR_OUTER_PRODUCT"
    traits = (keeps_element("lhs operand and result"), keeps_element("rhs operand and result", 1))
    effects = Effect.NONE

    lhs = Operand(NONSCALAR_VECTOR)
    rhs = Operand()
    acc = OptionalOperand(NONSCALAR_VECTOR)
    kind = Property(KIND, default="add")
    result = Result(NONSCALAR_VECTOR)

    @classmethod
    def create(cls, lhs: Value, rhs: Value, acc: Value | None = None, kind: str = "add") -> Self:
        type = _outer_type(vector_type(lhs), rhs.type)
        return cls.build(lhs=lhs, rhs=rhs, acc=acc, kind=kind, result=type)

    @property
    def mask_type(self) -> VectorType:
        return mask_type(vector_type(self.result))

    @classmethod
    def parse(
        cls, reader: Reader, refs: list[ValueRef], attributes: Attributes, lhs: Type, rhs: Type
    ) -> Self:
        if len(refs) < 2:
            raise reader.error("expected at least 2 operands")
        if not isinstance(lhs, VectorType):
            raise reader.error("expected vector type for operand #1")
        type = _outer_type(lhs, rhs)
        return cls(reader.values(refs, [lhs, rhs, type][: len(refs)]), [type], attributes)

    def print(self, p: Printer) -> str:
        attributes = p.dictionary(self.all_attributes) if self.acc else ""
        return f" {p.join(self.operands)}{attributes} : {p.types(self.operands[:2])}"

    def verify_self(self) -> None:
        lhs, rhs, result = vector_type(self.lhs), self.rhs.type, vector_type(self.result)
        if lhs.rank != 1:
            raise self.error("expected 1-d vector for operand #1")
        if isinstance(rhs, VectorType) and rhs.rank != 1:
            raise self.error("expected 1-d vector for operand #2")
        wanted = _outer_type(lhs, rhs)
        if result.rank != wanted.rank:
            raise self.error(f"expected {wanted.rank}-d vector result")
        for number, (size, found) in enumerate(zip(wanted.shape, result.shape, strict=True), 1):
            if size != found:
                raise self.error(f"expected #{number} operand dim to match result dim #{number}")
        if isinstance(rhs, VectorType) and lhs.scalable and not rhs.scalable:
            raise self.error("expected either both or only #2 operand dim to be scalable")
        if self.acc and self.acc.type is not result:
            raise self.error("expected operand #3 of same type as result type")
        if not can_combine(self.kind, result.element):
            raise self.error("unsupported outerproduct type")


def _outer_type(lhs: VectorType, rhs: Type) -> VectorType:
    return from_extents(extents(lhs)[:1] + extents(rhs)[:1], lhs.element)
