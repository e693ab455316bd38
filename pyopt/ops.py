"""All that it takes to declare a dialect. Every name here is public."""

from pyopt.dialects import arith
from pyopt.dialects.arith.families import FLOAT_LIKE, INTEGER_LIKE, OneType
from pyopt.dialects.canonical import canonical
from pyopt.dialects.linalg import Formula, NamedOp, Pointwise
from pyopt.ir import Effect
from pyopt.ir.constraints import (
    ANY,
    ANY_ATTRIBUTE,
    BOOL,
    I1,
    I64,
    I64_ARRAY,
    INDEX,
    MEMREF,
    RANKED_TENSOR,
    STRING,
    SYMBOL_NAME,
    TypeConstraint,
    attribute_kind,
    exactly,
    instance_of,
    numbered_cases,
)
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
    SubRegion,
    Successor,
)
from pyopt.ir.interfaces import (
    BranchLike,
    CallableLike,
    CallLike,
    Carried,
    Counter,
    Flow,
    LoopLike,
    RegionBranch,
    ViewLike,
)
from pyopt.ir.interfaces.calls import materialize_call_conversion
from pyopt.ir.interfaces.control import destinations
from pyopt.ir.interfaces.memory_slots import CellAccess, NewCell, cell_role
from pyopt.ir.interfaces.subsets import Subset, subset_of
from pyopt.ir.type_rules import all_types_match, derived, same_operands_and_result_type
from pyopt.rewrite import Revised, fold
from pyopt.syntax import (
    CastForm,
    CustomOp,
    DialectAttr,
    DialectType,
    ForwardingForm,
    NoOperandsForm,
    Notation,
)

__all__ = [
    "ANY",
    "ANY_ATTRIBUTE",
    "BOOL",
    "FLOAT_LIKE",
    "I1",
    "I64",
    "I64_ARRAY",
    "INDEX",
    "INTEGER_LIKE",
    "MEMREF",
    "RANKED_TENSOR",
    "STRING",
    "SYMBOL_NAME",
    "BinaryForm",
    "BranchLike",
    "CallLike",
    "CallableLike",
    "Carried",
    "CastForm",
    "CellAccess",
    "Counter",
    "CustomOp",
    "DialectAttr",
    "DialectType",
    "Effect",
    "Flag",
    "Flow",
    "Formula",
    "ForwardingForm",
    "LoopLike",
    "NamedOp",
    "NewCell",
    "NoOperandsForm",
    "Notation",
    "Operand",
    "Operands",
    "OptionalOperand",
    "OptionalProperty",
    "Pointwise",
    "Property",
    "RegionBranch",
    "Result",
    "Results",
    "Revised",
    "SubRegion",
    "Subset",
    "Successor",
    "TypeConstraint",
    "UnaryForm",
    "ViewLike",
    "all_types_match",
    "attribute_kind",
    "canonical",
    "cell_role",
    "derived",
    "destinations",
    "exactly",
    "fold",
    "instance_of",
    "materialize_call_conversion",
    "numbered_cases",
    "same_operands_and_result_type",
    "subset_of",
]


class UnaryForm(arith.Unary):
    """`%r = op %a : type`, with the fields `operand` and `result`."""

    syntax = OneType.syntax
    notations = (OneType,)

    result = Result()


class BinaryForm(arith.Binary):
    """`%r = op %a, %b : type`, with the fields `lhs`, `rhs` and `result`."""

    syntax = OneType.syntax
    notations = (OneType,)

    result = Result()
