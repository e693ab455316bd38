"""All that it takes to declare an op, under names that are public."""

from pyopt.dialects import arith
from pyopt.dialects.arith.families import FLOAT_LIKE, INTEGER_LIKE
from pyopt.dialects.linalg import Formula, NamedOp, Pointwise
from pyopt.ir import Effect
from pyopt.ir.constraints import (
    ANY_ATTRIBUTE,
    BOOL,
    I64,
    I64_ARRAY,
    INDEX,
    MEMREF,
    RANKED_TENSOR,
    STRING,
    TypeConstraint,
)
from pyopt.ir.fields import (
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Result,
    Results,
    SubRegion,
)
from pyopt.ir.type_rules import same_operands_and_result_type
from pyopt.rewrite import fold
from pyopt.syntax import CastForm, ForwardingForm, NoOperandsForm

__all__ = [
    "ANY_ATTRIBUTE",
    "BOOL",
    "FLOAT_LIKE",
    "I64",
    "I64_ARRAY",
    "INDEX",
    "INTEGER_LIKE",
    "MEMREF",
    "RANKED_TENSOR",
    "STRING",
    "BinaryForm",
    "CastForm",
    "Effect",
    "Formula",
    "ForwardingForm",
    "NamedOp",
    "NoOperandsForm",
    "Operand",
    "Operands",
    "OptionalProperty",
    "Pointwise",
    "Property",
    "Result",
    "Results",
    "SubRegion",
    "TypeConstraint",
    "UnaryForm",
    "fold",
    "same_operands_and_result_type",
]


class UnaryForm(arith.Unary):
    """`%r = op %a : type`, with the fields `operand` and `result`."""

    result = Result()


class BinaryForm(arith.Binary):
    """`%r = op %a, %b : type`, with the fields `lhs`, `rhs` and `result`."""

    result = Result()
