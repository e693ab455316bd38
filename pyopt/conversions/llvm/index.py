"""index to llvm."""

from pyopt.conversions.llvm.elementwise import one_to_one
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import index, llvm
from pyopt.dialects.index.ops import Binary
from pyopt.ir import Operation, Value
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
    n, m = b.values(op.operands)
    zero, one = b.number(0, n.type), b.number(1, n.type)
    quotient = b.op(llvm.Add, b.op(llvm.UDiv, b.op(llvm.Sub, n, one), m), one)
    return b.select(b.compare("eq", n, zero), zero, quotient)


@patterns.add
def lower_signed_ceiling(op: index.CeilDivS, b: Lowering) -> Value:
    """`ceildivs n, m` -> `n * m > 0 ? (n - sign m) / m + 1 : -(-n / m)`"""
    n, m = b.values(op.operands)
    zero, one, minus_one = (b.number(each, n.type) for each in (0, 1, -1))
    m_is_positive = b.compare("sgt", m, zero)
    nudged = b.op(llvm.Add, n, b.select(m_is_positive, minus_one, one))
    positive = b.op(llvm.Add, b.op(llvm.SDiv, nudged, m), one)
    negative = b.op(llvm.Sub, zero, b.op(llvm.SDiv, b.op(llvm.Sub, zero, n), m))
    same_sign = b.compare("eq", b.compare("sgt", n, zero), m_is_positive)
    return b.select(b.op(llvm.And, same_sign, b.compare("ne", n, zero)), positive, negative)


@patterns.add
def lower_signed_floor(op: index.FloorDivS, b: Lowering) -> Value:
    """`floordivs n, m` -> `n * m < 0 ? -1 - (-sign m - n) / m : n / m`"""
    n, m = b.values(op.operands)
    zero, one, minus_one = (b.number(each, n.type) for each in (0, 1, -1))
    m_is_negative = b.compare("slt", m, zero)
    nudged = b.op(llvm.Sub, b.select(m_is_negative, one, minus_one), n)
    negative = b.op(llvm.Sub, minus_one, b.op(llvm.SDiv, nudged, m))
    positive = b.op(llvm.SDiv, n, m)
    other_sign = b.compare("ne", b.compare("slt", n, zero), m_is_negative)
    return b.select(b.op(llvm.And, other_sign, b.compare("ne", n, zero)), negative, positive)
