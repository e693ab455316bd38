"""index to llvm."""

from pyopt.conversions.expansions.arithmetic import signed_ceiling, signed_floor
from pyopt.conversions.llvm.elementwise import one_to_one
from pyopt.conversions.llvm.instructions import LLVMScalar
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import index, llvm
from pyopt.dialects.index.ops import Binary
from pyopt.ir import Operation, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import i1
from pyopt.rewrite import NoMatch, PatternSet

patterns = PatternSet()

INSTRUCTIONS: dict[type[Operation], type[Operation]] = {
    index.Add: llvm.Add, index.Sub: llvm.Sub, index.Mul: llvm.Mul,
    index.DivS: llvm.SDiv, index.DivU: llvm.UDiv, index.RemS: llvm.SRem, index.RemU: llvm.URem,
    index.MaxS: llvm.SMax, index.MaxU: llvm.UMax, index.MinS: llvm.SMin, index.MinU: llvm.UMin,
    index.ShL: llvm.Shl, index.ShRS: llvm.AShr, index.ShRU: llvm.LShr,
    index.And: llvm.And, index.Or: llvm.Or, index.XOr: llvm.XOr,
}  # fmt: skip


@patterns.add
def lower_to_instruction(op: Binary, b: Lowering) -> Value:
    """`index.add %a, %b` -> `llvm.add %a, %b`"""
    if type(op) not in INSTRUCTIONS:
        raise NoMatch("no single instruction does that")
    return one_to_one(op, b, INSTRUCTIONS[type(op)])


@patterns.add
def lower_comparison(op: index.Cmp, b: Lowering) -> Value:
    """`index.cmp slt(%a, %b)` -> `llvm.icmp "slt" %a, %b`"""
    return b.compare(op.predicate, *b.values(op.operands))


@patterns.add
def lower_cast(op: index.CastS | index.CastU, b: Lowering) -> Value:
    """`index.casts` -> `sext`, `trunc` or nothing, by the two widths"""
    extension = llvm.SExt if isinstance(op, index.CastS) else llvm.ZExt
    return b.resize(b.value(op.input), b.type(op.result.type), extension)


@patterns.add
def lower_constant(op: index.Constant | index.BoolConstant | index.SizeOf, b: Lowering) -> Value:
    """`index.constant 1` -> `llvm.mlir.constant(1 : i64)`"""
    number = b.types.index.width if isinstance(op, index.SizeOf) else op.value
    return b.number(number, i1 if isinstance(op, index.BoolConstant) else b.types.index)


@patterns.add
def lower_unsigned_ceiling(op: index.CeilDivU, b: Lowering) -> Value:
    """`ceildivu n, m` -> `n == 0 ? 0 : (n - 1) / m + 1`"""
    n, m = (LLVMScalar(b, each).unsigned for each in b.values(op.operands))
    zero, one = n.like(0), n.like(1)
    quotient = (n - one) / m + one
    return (n == zero).select(zero, quotient).value


@patterns.add
def lower_signed_ceiling(op: index.CeilDivS, b: Lowering) -> Value:
    """`ceildivs n, m` -> `n / m`, plus 1 if that is inexact and the signs agree"""
    return signed_ceiling(*(LLVMScalar(b, each) for each in b.values(op.operands))).value


@patterns.add
def lower_signed_floor(op: index.FloorDivS, b: Lowering) -> Value:
    """`floordivs n, m` -> `n * m < 0 ? -1 - (-sign m - n) / m : n / m`, unless m may be -1"""
    n, m = (LLVMScalar(b, each) for each in b.values(op.operands))
    divisor = b.constant_of(op.rhs)
    if not isinstance(divisor, IntegerAttr) or b.types.index.wrap(divisor.value) == -1:
        return signed_floor(n, m).value  # the quotient that is not chosen might trap
    zero, one, minus_one = n.like(0), n.like(1), n.like(-1)
    m_is_negative = m < zero
    negative, positive = minus_one - (m_is_negative.select(one, minus_one) - n) / m, n / m
    return (((n < zero) != m_is_negative) & (n != zero)).select(negative, positive).value
