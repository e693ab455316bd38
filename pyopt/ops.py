"""All that it takes to declare an op, under names that are public."""

from collections.abc import Callable
from typing import Any

from pyopt.dialects.arith.families import FLOAT_LIKE, INTEGER_LIKE
from pyopt.dialects.arith.families import Binary as BinaryForm
from pyopt.dialects.arith.families import Unary as UnaryForm
from pyopt.dialects.linalg import Formula, NamedOp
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
from pyopt.ir.traits import same_operands_and_result_type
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
    "Property",
    "Result",
    "Results",
    "SubRegion",
    "TypeConstraint",
    "UnaryForm",
    "fold",
    "kernel",
    "same_operands_and_result_type",
]


def kernel() -> Callable[[Callable[..., Any]], object]:
    """Registers how an op runs: a function of the op and its operands, as NumPy arrays."""
    from pyopt import interpreter  # NumPy is slow to import, and many plugins need none

    return interpreter.kernel()
