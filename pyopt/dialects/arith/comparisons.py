"""Comparisons, and the choice that depends on one."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pyopt.dialects.arith.families import (
    BOOL_LIKE,
    FLOAT_LIKE,
    INTEGER_LIKE,
    Computation,
    Signature,
    WithFastMath,
    gives_booleans,
)
from pyopt.ir import Type, Value
from pyopt.ir.constraints import numbered_cases
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import elementwise, holds
from pyopt.ir.type_rules import all_types_match, same_type_operands
from pyopt.ir.types import AnyTensorType, VectorType, i1, shape_of, with_element
from pyopt.syntax import Printer, Reader


class Comparison(Computation):
    """`%r = op predicate, %a, %b : type`"""

    form = "_ARITH_COMPARE"
    traits = (gives_booleans, same_type_operands, elementwise)
    predicates: ClassVar[Sequence[str]]

    predicate: Property[str]
    lhs = Operand()
    rhs = Operand()
    result = Result(BOOL_LIKE)

    @classmethod
    def create(cls, predicate: str, lhs: Value, rhs: Value, **properties: Any) -> Self:
        type = with_element(lhs.type, i1)
        return cls.build(predicate=predicate, lhs=lhs, rhs=rhs, result=type, **properties)

    @classmethod
    def signature(cls, reader: Reader, types: Sequence[Type]) -> Signature:
        cls.check_written_type(reader, types[0])
        return [types[0], types[0]], [with_element(types[0], i1)]

    @classmethod
    def parse(cls, reader: Reader, *parts: Any) -> Self:
        word, refs, options, type = parts
        predicate = reader.choice(word, "predicate", cls.predicates)
        op = cls.read(reader, refs, options, [type])
        op.predicate = predicate
        return op

    def print(self, p: Printer) -> str:
        return f" {self.predicate},{super().print(p)}"


class CmpI(Comparison, name="arith.cmpi"):
    predicates = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")

    predicate = Property(numbered_cases(predicates))
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)


class CmpF(Comparison, WithFastMath, name="arith.cmpf"):
    """Where an operand is NaN, the predicates that start with `u` hold and those with `o` fail."""

    predicates = (
        "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
        "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true",
    )  # fmt: skip

    predicate = Property(numbered_cases(predicates))
    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(FLOAT_LIKE)


class Select(Computation, name="arith.select"):
    """One condition chooses between whole values; a shaped one chooses element by element."""

    type_counts = (1, 2)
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

    @classmethod
    def create(cls, condition: Value, true_value: Value, false_value: Value) -> Self:
        return cls([condition, true_value, false_value], [true_value.type])

    @classmethod
    def signature(cls, reader: Reader, types: Sequence[Type]) -> Signature:
        condition, chosen = types if len(types) == 2 else (i1, types[0])
        return [condition, chosen, chosen], [chosen]

    @classmethod
    def parse(cls, reader: Reader, *parts: Any) -> Self:
        if len(parts[0]) != 3:
            raise reader.error("expected 3 operands")
        return cls.read(reader, *parts)

    def written_types(self) -> Sequence[Type]:
        return self.result_types if self.condition.type is i1 else self.operand_types[:2]

    def verify_self(self) -> None:
        found, wanted = self.condition.type, with_element(self.result.type, i1)
        if isinstance(found, AnyTensorType | VectorType) and found is not wanted:
            raise self.error(
                "expected condition type to have the same shape as the result type, "
                f"expected '{wanted}', but got '{found}'"
            )
