"""What several families of memref ops share: constraints, and pieces of syntax."""

from pyopt.dialects.memref.layout import find_layout
from pyopt.ir import Operation, Type, Value
from pyopt.ir.constraints import ANY, I64, MEMREF, TypeConstraint, shaped_of
from pyopt.ir.types import MemRefType
from pyopt.syntax import Attributes, Printer

ParsedType = tuple[Attributes, Type]
"""`{attributes} : type`"""

ParsedConversion = tuple[Attributes, Type, Type]
"""`{attributes} : type to type`"""

ALIGNMENT = I64.where(
    "whose value is positive and whose value is a power of two > 0",
    lambda value: value > 0 and value.bit_count() == 1,
)
STRIDED_MEMREF = TypeConstraint(
    f"strided {MEMREF.description}",
    lambda type: isinstance(type, MemRefType) and find_layout(type) is not None,
)


def one_dimensional(element: TypeConstraint = ANY) -> TypeConstraint:
    memref = shaped_of(MemRefType, "1D memref", element)
    return TypeConstraint(
        memref.description,
        lambda type: isinstance(type, MemRefType) and type.rank == 1 and memref.accepts(type),
    )


def print_conversion(p: Printer, op: Operation, target: Value, *shown: str) -> str:
    """A `ParsedConversion` from the type of the op's first operand."""
    return f"{p.attributes(op, *shown)} : {p[op.operands[0].type]} to {p[target.type]}"
