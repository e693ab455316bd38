"""Comparisons, and the choice that depends on one."""

from collections.abc import Sequence
from typing import ClassVar

from pyopt.dialects.arith.families import (
    BOOL_LIKE,
    FLOAT_LIKE,
    GIVES_BOOLEANS,
    INTEGER_LIKE,
    Computation,
    WithFastMath,
)
from pyopt.dialects.arith.options import FAST_MATH_CLAUSE
from pyopt.ir import Type
from pyopt.ir.attribute_kinds import numbered_cases
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import elementwise, holds
from pyopt.ir.type_rules import all_types_match, derived, same_type_operands
from pyopt.ir.types import AnyTensorType, VectorType, i1, shape_of, with_element
from pyopt.syntax import Notation, Printer, Reader

_OPPOSITES = {"eq": "ne", "slt": "sge", "sle": "sgt", "ult": "uge", "ule": "ugt"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


class Comparison(Computation):
    traits = (
        derived(GIVES_BOOLEANS, result=lambda lhs: with_element(lhs, i1)),
        same_type_operands,
        elementwise,
    )
    predicates: ClassVar[Sequence[str]]

    predicate = Property(numbered_cases(()))  # each op has its own, and is created from it first
    lhs = Operand()
    rhs = Operand()
    result = Result(BOOL_LIKE)


class CmpI(Comparison, name="arith.cmpi"):
    """Compares two integers."""

    syntax = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"
    predicates = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")

    predicate = Property(numbered_cases(predicates))
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)

    @property
    def inverted_predicate(self) -> str:
        """The one that holds exactly where this op's fails."""
        return _OPPOSITES[self.predicate]


class CmpF(Comparison, WithFastMath, name="arith.cmpf"):
    """Compares two floats.

    Where an operand is NaN, the predicates that start with `u` hold and those with `o` fail.
    """

    syntax = f"$predicate `,` $lhs `,` $rhs {FAST_MATH_CLAUSE} attr-dict `:` type($lhs)"
    predicates = (
        "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
        "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true",
    )  # fmt: skip

    predicate = Property(numbered_cases(predicates))
    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(FLOAT_LIKE)


class Choice(Notation):
    """The types of the condition and of the result. An `i1` goes without saying."""

    rule = 'type ["," type]'

    def read(self, reader: Reader, first: Type, second: Type | None) -> tuple[Type, Type]:
        return (first, second) if second else (i1, first)

    def write(self, p: Printer, condition: Type, result: Type) -> str:
        return p[result] if condition is i1 else f"{p[condition]}, {p[result]}"


class Select(Computation, name="arith.select"):
    """Chooses one of two values by a condition.

    One condition chooses between whole values; a shaped one chooses element by element.
    """

    syntax = "operands attr-dict `:` custom<Choice>(type($condition), type($result))"
    notations = (Choice,)
    traits = (
        all_types_match("true_value", "false_value", "result"),
        holds(
            "condition is signless i1 or has matching shape",
            lambda op: (
                op.condition.type is i1 or shape_of(op.condition.type) == shape_of(op.result.type)
            ),
        ),
        elementwise,
    )

    condition = Operand(BOOL_LIKE)
    true_value = Operand()
    false_value = Operand()
    result = Result()

    def verify_self(self) -> None:
        found, wanted = self.condition.type, with_element(self.result.type, i1)
        if isinstance(found, AnyTensorType | VectorType) and found is not wanted:
            raise self.error(
                "expected condition type to have the same shape as the result type, "
                f"expected '{wanted}', but got '{found}'"
            )
