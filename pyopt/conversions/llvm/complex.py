"""complex to llvm: a number is a struct of its two parts."""

from collections.abc import Callable
from functools import partial

from pyopt.conversions.llvm.elementwise import flags_of, require_computable
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import complex, llvm
from pyopt.ir import Operation, Value
from pyopt.rewrite import PatternSet

patterns = PatternSet()


def _parts(b: Lowering, number: Value) -> tuple[Value, Value]:
    whole = b.value(number)
    return b.member(whole, 0), b.member(whole, 1)


def _arithmetic(op: Operation, b: Lowering) -> list[Callable[..., Value]]:
    """Add, subtract, multiply and divide, with the op's fast-math flags."""
    flags = flags_of(op, llvm.FAdd)
    return [partial(b.op, kind, **flags) for kind in (llvm.FAdd, llvm.FSub, llvm.FMul, llvm.FDiv)]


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
def lower_magnitude(op: complex.Abs, b: Lowering) -> Value:
    """`abs(x + yi)` -> `sqrt(x * x + y * y)`"""
    require_computable(op)
    (x, y), (add, _, multiply, _) = _parts(b, op.operand), _arithmetic(op, b)
    return b.op(llvm.Sqrt, add(multiply(x, x), multiply(y, y)))


@patterns.add
def lower_arithmetic(
    op: complex.Add | complex.Sub | complex.Mul | complex.Div, b: Lowering
) -> Value:
    """`(p + qi) * (r + si)` -> `(rp - sq) + (qr + ps)i`, and the other schoolbook formulas"""
    require_computable(op)
    (p, q), (r, s) = _parts(b, op.lhs), _parts(b, op.rhs)
    add, subtract, multiply, divide = _arithmetic(op, b)
    whole = b.poison(b.type(op.result.type))
    match op:
        case complex.Add():
            real, imaginary = add(p, r), add(q, s)
        case complex.Sub():
            real, imaginary = subtract(p, r), subtract(q, s)
        case complex.Mul():
            real = subtract(multiply(r, p), multiply(s, q))
            imaginary = add(multiply(q, r), multiply(p, s))
        case _:
            norm = add(multiply(r, r), multiply(s, s))
            real = add(multiply(p, r), multiply(q, s))
            imaginary = subtract(multiply(q, r), multiply(p, s))
            real, imaginary = divide(real, norm), divide(imaginary, norm)
    return b.with_member(b.with_member(whole, real, 0), imaginary, 1)
