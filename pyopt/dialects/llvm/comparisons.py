"""Comparisons, and the choice that one makes."""

from collections.abc import Sequence
from typing import ClassVar

from pyopt.dialects.llvm.attributes import HasFastMath
from pyopt.dialects.llvm.types import ANY_TYPE, FLOATS, INTEGERS, POINTERS, scalar_or_vector_of
from pyopt.ir import Effect
from pyopt.ir.attribute_kinds import numbered_cases
from pyopt.ir.constraints import I1
from pyopt.ir.enums import EnumAttr
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.spelling import Speller
from pyopt.ir.type_rules import all_types_match, derived, same_type_operands
from pyopt.ir.types import i1, with_element
from pyopt.syntax import CustomOp
from pyopt.syntax.formats.notations import Case

INTEGER_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_PREDICATES = (
    "_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
    "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true",
)  # fmt: skip

BOOLEANS = scalar_or_vector_of(I1)


class _Predicate(Case):
    """A case that is written in quotes."""

    predicates: ClassVar[Sequence[str]]

    def __init__(self) -> None:
        super().__init__("predicate", self.predicates)

    def write(self, p: Speller, case: str | EnumAttr) -> str:
        return f'"{case}"'


class IntegerPredicate(_Predicate):
    predicates = INTEGER_PREDICATES


class FloatPredicate(_Predicate):
    predicates = FLOAT_PREDICATES


class Comparison(CustomOp):
    notations = (IntegerPredicate, FloatPredicate)
    traits = (
        same_type_operands,
        derived(
            "result type has i1 element type and same shape as operands",
            result=lambda lhs: with_element(lhs, i1),
        ),
    )
    effects = Effect.NONE

    lhs = Operand(INTEGERS | POINTERS)
    rhs = Operand(INTEGERS | POINTERS)
    result = Result(BOOLEANS)


class ICmp(Comparison, name="llvm.icmp"):
    """Compares two integers."""

    syntax = "custom<IntegerPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"

    predicate = Property(numbered_cases(INTEGER_PREDICATES))


class FCmp(Comparison, HasFastMath, name="llvm.fcmp"):
    """Compares two floats."""

    syntax = "custom<FloatPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"

    predicate = Property(numbered_cases(FLOAT_PREDICATES))
    lhs = Operand(FLOATS)
    rhs = Operand(FLOATS)


class Select(CustomOp, HasFastMath, name="llvm.select"):
    """Chooses one of two values by a condition."""

    syntax = (
        "$condition `,` $if_true `,` $if_false attr-dict `:` type($condition) `,` type($result)"
    )
    traits = (
        all_types_match("if_true", "if_false", "result", called=("trueValue", "falseValue", "res")),
    )
    effects = Effect.NONE

    condition = Operand(BOOLEANS)
    if_true = Operand(ANY_TYPE)
    if_false = Operand(ANY_TYPE)
    result = Result(ANY_TYPE)
