"""Branches: unconditional, two-way and many-way. The llvm dialect shares their families."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import Block, Type, Value
from pyopt.ir.attribute_kinds import I32_ARRAY, attribute_kind
from pyopt.ir.attributes import DenseArrayAttr, spell_integer
from pyopt.ir.constraints import I1, INTEGER
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import (
    SEGMENT_SIZES,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Successor,
    Successors,
    segment_sizes,
)
from pyopt.ir.interfaces import BranchLike, Edge
from pyopt.ir.types import IntegerOrIndexType, IntegerType, VectorType, i32, to_unsigned
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token, ValueRef, rule
from pyopt.syntax.rules.numbers import integer_value

_INTEGER_ELEMENTS = attribute_kind(
    DenseElementsAttr,
    "integer elements attribute",
    lambda found: isinstance(found.type.element, IntegerType),
)


@rule
def cf_edge(reader: Reader, target: Block, operands: list[Value] | None) -> Edge:
    return Edge(target, operands or [])


@rule
def cf_case(reader: Reader, minus: object, number: Token, edge: Edge) -> tuple[int, Edge]:
    """The number is as wide as the flag, which may be more than `integer` takes."""
    return integer_value(number.value) * (-1 if minus else 1), edge


def print_edge(p: Printer, edge: Edge) -> str:
    return p[edge.target] + (f"({p.typed(edge.operands)})" if edge.operands else "")


class Jump(BranchLike, CustomOp):
    syntax = "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict"

    arguments = Operands()
    target = Successor()

    @classmethod
    def create(cls, edge: Edge, attributes: Attributes = None) -> Self:
        return cls.build(attributes, arguments=edge.operands, target=edge.target)

    def operand_counts(self) -> Sequence[int]:
        return (len(self.operands),)


class TwoWayBranch(BranchLike, CustomOp):
    syntax = """
        $condition (`weights` `(` $weights^ `)`)? `,`
        $true_target (`(` $true_arguments^ `:` type($true_arguments) `)`)? `,`
        $false_target (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict
    """

    condition = Operand(I1)
    true_arguments = Operands()
    false_arguments = Operands()
    weights = OptionalProperty(I32_ARRAY, "branch_weights")
    true_target = Successor()
    false_target = Successor()

    @classmethod
    def create(
        cls,
        condition: Value,
        if_true: Edge,
        if_false: Edge,
        weights: Sequence[int] | None = None,
        attributes: Attributes = None,
    ) -> Self:
        return cls.build(
            attributes,
            condition=condition,
            true_target=if_true.target,
            true_arguments=if_true.operands,
            false_target=if_false.target,
            false_arguments=if_false.operands,
            **({} if weights is None else {"weights": weights}),  # or else keep the attribute
        )

    def edge_taken(self, condition: bool) -> Edge:
        if_true, if_false = self.edges
        return if_true if condition else if_false

    def operand_counts(self) -> Sequence[int]:
        return segment_sizes(self)[1:]

    def store_operand_counts(self, counts: Sequence[int]) -> None:
        self.properties[SEGMENT_SIZES] = DenseArrayAttr((1, *counts), i32)

    def verify_self(self) -> None:
        if not self.weights:
            return
        if len(self.weights) != 2:
            raise self.error(
                "expects number of branch weights to match number of successors: "
                f"{len(self.weights)} vs 2",
                named=False,
            )
        if not any(self.weights):
            raise self.error("branch weights cannot all be zero", named=False)


class ManyWayBranch(BranchLike, CustomOp):
    """Its first edge is the default, and the others go with `cases`."""

    form = "_CF_SWITCH"

    flag = Operand(INTEGER)
    default_arguments = Operands()
    case_arguments = Operands()
    case_values = OptionalProperty(_INTEGER_ELEMENTS)
    case_counts = Property(I32_ARRAY, "case_operand_segments")
    default_target = Successor()
    case_targets = Successors()

    @classmethod
    def create(
        cls,
        flag: Value,
        default: Edge,
        cases: Sequence[tuple[int, Edge]],
        attributes: Attributes = None,
    ) -> Self:
        values = None
        if cases and isinstance(type := flag.type, IntegerOrIndexType):
            numbers = [type.wrap(value) for value, _ in cases]
            values = DenseElementsAttr.from_numbers(VectorType((len(cases),), type), numbers)
        return cls.build(
            attributes,
            flag=flag,
            default_target=default.target,
            default_arguments=default.operands,
            case_values=values,
            case_targets=[edge.target for _, edge in cases],
            case_arguments=[value for _, edge in cases for value in edge.operands],
            case_counts=[len(edge.operands) for _, edge in cases],
        )

    @property
    def cases(self) -> list[tuple[int, Edge]]:
        """Each value of the flag, as an `IntegerAttr` holds it, with its edge."""
        numbers = list(self.case_values.numbers()) if self.case_values else []
        if len(numbers) == 1:
            numbers *= len(self.case_targets)
        return list(zip(numbers, self.edges[1:], strict=True))

    def operand_counts(self) -> Sequence[int]:
        return (segment_sizes(self)[1], *self.case_counts)

    def store_operand_counts(self, counts: Sequence[int]) -> None:
        self.case_counts = counts[1:]
        self.properties[SEGMENT_SIZES] = DenseArrayAttr((1, counts[0], sum(counts[1:])), i32)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        flag: ValueRef,
        type: Type,
        default: Edge,
        cases: list[tuple[int, Edge]] | None,
        attributes: Attributes,
    ) -> Self:
        return cls.create(reader.value(flag, type), default, cases or (), attributes)

    def print(self, p: Printer) -> str:
        type = self.flag.type
        assert isinstance(type, IntegerType)
        labels = [spell_integer(to_unsigned(value, type.width)) for value, _ in self.cases]
        lines = ",\n".join(
            f"{p.indent}  {label}: {print_edge(p, edge)}"
            for label, edge in zip(["default", *labels], self.edges, strict=True)
        )
        end = f"\n{p.indent}]" if labels else "]"
        return f" {p[self.flag]} : {p[type]}, [\n{lines}{end}{p.attributes(self)}"

    def verify_self(self) -> None:
        counts, values, targets = self.case_counts, self.case_values, len(self.case_targets)
        if min(counts, default=0) < 0:
            raise self.error("'case_operand_segments' attribute cannot have negative elements")
        if sum(counts) != len(self.case_arguments):
            raise self.error(
                f"caseOperands count ({len(self.case_arguments)}) does not match with the total "
                f"size ({sum(counts)}) specified in attribute 'case_operand_segments'"
            )
        if values and values.type.element is not self.flag.type:
            raise self.error(
                f"'flag' type ('{self.flag.type}') should match case value type "
                f"('{values.type.element}')"
            )
        if (size := values.type.size if values else 0) != targets:
            raise self.error(
                f"number of case values ({size}) should match number of case destinations "
                f"({targets})"
            )
        if len(counts) != targets:
            raise self.error(
                f"number of case operand lists ({len(counts)}) should match number of case "
                f"destinations ({targets})"
            )


class Branch(Jump, name="cf.br"):
    """Jumps to a block."""


class CondBranch(TwoWayBranch, name="cf.cond_br"):
    """Jumps to one of two blocks, by a condition."""


class Switch(ManyWayBranch, name="cf.switch"):
    """Jumps to the block for an integer's value, or to a default."""
