"""Ops that convert between one index and its digits in a mixed-radix basis."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import DYNAMIC, Effect, Mixed, Operation, Type, Value
from pyopt.ir.attribute_kinds import BOOL, AttributeKind
from pyopt.ir.attributes import FALSE, UNIT
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import MixedOperands, Operand, Operands, Property, Result, Results
from pyopt.ir.types import IndexType, index
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token, ValueRef

_UNIT_OR_FALSE = AttributeKind[bool](
    "unit attribute",
    lambda found: found is UNIT or BOOL.accepts(found),
    lambda found: found is not FALSE,
    lambda present: UNIT if present else FALSE,
)


class DelinearizeIndex(CustomOp, name="affine.delinearize_index"):
    """Splits an index into its digits in a mixed-radix basis.

    `%i, %j = op %linear into (4, %n) : index, index`. The outermost bound may be left out.
    """

    form = "_AFFINE_DELINEARIZE"
    effects = Effect.NONE

    linear_index = Operand(INDEX)
    basis = MixedOperands("static_basis")
    multi_index = Results(INDEX)

    @classmethod
    def create(cls, linear: Value, basis: Sequence[Mixed], outer_bound: bool = True) -> Self:
        count = len(basis) if outer_bound else len(basis) + 1
        return cls.build(linear_index=linear, basis=basis, multi_index=[index] * count)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        linear: ValueRef,
        basis: list[int | ValueRef],
        attributes: Attributes,
        types: list[Type],
    ) -> Self:
        return cls.build(
            attributes,
            linear_index=reader.value(linear, index),
            basis=reader.mixed(basis),
            multi_index=types,
        )

    def print(self, p: Printer) -> str:
        head = f" {p[self.linear_index]} into ({p.mixed(self.basis)})"
        return f"{head}{p.attributes(self)} : {p.types(self.results)}"

    def verify_self(self) -> None:
        if len(self.multi_index) - len(self.basis) not in (0, 1):
            raise self.error(
                "should return an index for each basis element and up to one extra index"
            )
        _verify_dynamic_basis(self, self.basis, len(self.operands) - 1)
        if any(isinstance(bound, int) and bound <= 0 for bound in self.basis):
            raise self.error("no basis element may be statically non-positive")


class LinearizeIndex(CustomOp, name="affine.linearize_index"):
    """Joins digits in a mixed-radix basis into one index.

    `%linear = op disjoint [%i, %j] by (4, %n) : index`. The outermost bound may be left out.
    """

    form = "_AFFINE_LINEARIZE"
    effects = Effect.NONE

    multi_index = Operands(INDEX)
    basis = MixedOperands("static_basis")
    # A promise that each index lies within its bound.
    disjoint = Property(_UNIT_OR_FALSE, default=False)
    result = Result(INDEX)

    @classmethod
    def create(
        cls, indices: Sequence[Value], basis: Sequence[Mixed], disjoint: bool = False
    ) -> Self:
        return cls.build(multi_index=indices, basis=basis, disjoint=disjoint)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        disjoint: list[Token] | None,
        indices: list[ValueRef],
        basis: list[int | ValueRef],
        attributes: Attributes,
        type: Type,
    ) -> Self:
        return cls.build(
            attributes,
            multi_index=reader.values(indices),
            basis=reader.mixed(basis),
            disjoint=bool(disjoint),
            result=reader.expect(type, IndexType),
        )

    def print(self, p: Printer) -> str:
        head = f"{' disjoint' * self.disjoint} [{p.join(self.multi_index)}]"
        return f"{head} by ({p.mixed(self.basis)}){p.attributes(self)} : {p[self.result.type]}"

    def verify_self(self) -> None:
        if len(self.multi_index) - len(self.basis) not in (0, 1):
            raise self.error(
                "should be passed a basis element for each index except possibly the first"
            )
        _verify_dynamic_basis(self, self.basis, len(self.operands) - len(self.multi_index))


def _verify_dynamic_basis(op: Operation, basis: Sequence[Mixed], operands: int) -> None:
    if DYNAMIC in basis or sum(isinstance(bound, Value) for bound in basis) != operands:
        raise op.error(
            "mismatch between dynamic and static basis (kDynamic marker but no corresponding "
            "dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite"
        )
