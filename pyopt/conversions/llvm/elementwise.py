"""What the lowerings of arith, math and complex share."""

from collections.abc import Callable
from typing import Any

from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm
from pyopt.dialects.llvm.types import is_compatible
from pyopt.ir import Operation, Value
from pyopt.ir.types import ComplexType, FloatType, element_type
from pyopt.rewrite import Decline


def flags_of(op: Operation, kind: type[Operation]) -> dict[str, Any]:
    """The op's fast-math, overflow and exactness flags, as far as the llvm op has such fields."""
    fields: dict[str, Any] = {}
    for name in ("fastmath", "overflow", "is_exact"):
        if name in kind.schema.fields and (given := getattr(op, name, None)):
            words = getattr(given, "words", given)
            fields[name] = llvm.FAST_MATH(*words) if name == "fastmath" else words
    return fields


def require_computable(op: Operation) -> None:
    """LLVM stores the floats that it lacks as integers, and has no arithmetic on them."""
    for element in map(element_type, (*op.operand_types, *op.result_types)):
        number = element.part if isinstance(element, ComplexType) else element
        if isinstance(number, FloatType) and not is_compatible(number):
            raise Decline(f"LLVM cannot compute in {number}")


def elementwise(op: Operation, b: Lowering, row: Callable[..., Value]) -> Value:
    """`row(type, *operands)` gives the result for scalars or for 1-D vectors."""
    require_computable(op)
    type = b.type(op.result.type)
    return b.row_by_row(type, b.values(op.operands), row)


def one_to_one(op: Operation, b: Lowering, kind: type[Operation], **fields: Any) -> Value:
    """The llvm op that takes the same operands. It keeps the flags and the attributes."""
    fields |= flags_of(op, kind)
    attributes = op.all_attributes if kind in (llvm.FPExt, llvm.FPTrunc) else op.attributes

    def row(type: Any, *operands: Value) -> Value:
        result = b.op(kind, *operands, to=type, **fields)
        if attributes and result.owner:
            result.owner.attributes |= attributes
        return result

    return elementwise(op, b, row)


def several_results(op: Operation, b: Lowering, row: Callable[..., list[Value]]) -> list[Value]:
    """As `elementwise`, where `row(*operands)` gives a value for each result."""
    require_computable(op)
    types, operands = [b.type(each) for each in op.result_types], b.values(op.operands)
    if not isinstance(types[0], llvm.ArrayType):
        return row(*operands)
    return [
        b.row_by_row(type, operands, lambda _, *rows, number=number: row(*rows)[number])
        for number, type in enumerate(types)
    ]
