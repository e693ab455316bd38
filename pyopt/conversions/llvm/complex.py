"""complex to llvm: a number is a struct of its two parts."""

from pyopt.conversions.expansions.complex_formulas import Number, magnitude
from pyopt.conversions.expansions.complex_numbers import QUOTIENTS, ComplexRange, range_and_flags
from pyopt.conversions.llvm.elementwise import require_computable
from pyopt.conversions.llvm.instructions import LLVMScalar
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import complex, llvm
from pyopt.ir import Operation, Value
from pyopt.ir.enums import EnumAttr
from pyopt.rewrite import PatternSet, pattern

patterns = PatternSet()


def patterns_for(range: ComplexRange) -> PatternSet:
    return PatternSet(
        patterns, lower_magnitude.configured(range=range), lower_quotient.configured(range=range)
    )


def _split(op: Operation, b: Lowering, flags: EnumAttr | None) -> list[Number]:
    require_computable(op)
    return [
        Number(*(LLVMScalar(b, b.member(whole, part), fastmath=flags) for part in (0, 1)))
        for whole in map(b.value, op.operands)
    ]


def _fill(b: Lowering, whole: Value, z: Number) -> Value:
    return b.with_member(b.with_member(whole, z.x.value, 0), z.y.value, 1)


@patterns.add
def lower_constant(op: complex.Constant, b: Lowering) -> Operation:
    """`complex.constant [1.0, 2.0]` -> `llvm.mlir.constant([1.0, 2.0])`"""
    return llvm.Constant((), [b.type(op.result.type)], op.all_attributes)


@patterns.add
def lower_creation(op: complex.Create, b: Lowering) -> Value:
    """`complex.create` -> two `llvm.insertvalue`s"""
    return b.struct(b.type(op.result.type), b.values(op.operands))


@patterns.add
def lower_part(op: complex.Re | complex.Im, b: Lowering) -> Value:
    """`complex.re` -> `llvm.extractvalue`"""
    return b.member(b.value(op.operand), int(isinstance(op, complex.Im)))


@patterns.add
def lower_arithmetic(op: complex.Add | complex.Sub | complex.Mul, b: Lowering) -> Value:
    """`(p + qi) * (r + si)` -> `(rp - sq) + (qr + ps)i`"""
    (p, q), (r, s) = _split(op, b, op.fastmath)
    whole = b.poison(b.type(op.result.type))
    match op:
        case complex.Add():
            return _fill(b, whole, Number(p + r, q + s))
        case complex.Sub():
            return _fill(b, whole, Number(p - r, q - s))
    return _fill(b, whole, Number(r * p - s * q, q * r + p * s))


@pattern
def lower_magnitude(op: complex.Abs, b: Lowering, range: ComplexRange) -> Value:
    """`abs(x + yi)` -> `sqrt(x * x + y * y)`, scaled unless the range is limited"""
    range, flags = range_and_flags(op, range, approximate="basic")
    [z] = _split(op, b, flags)
    if range in ("full", "improved"):
        return magnitude(z).value
    return (z.x * z.x + z.y * z.y).with_fastmath(None).sqrt().value


@pattern
def lower_quotient(op: complex.Div, b: Lowering, range: ComplexRange) -> Value:
    """`complex.div` -> the formula for that range of operands"""
    range, flags = range_and_flags(op, range, approximate="basic")
    operands = _split(op, b, flags)
    return _fill(b, b.poison(b.type(op.result.type)), QUOTIENTS[range](*operands))
