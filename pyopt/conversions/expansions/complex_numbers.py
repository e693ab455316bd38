"""Complex ops as arithmetic on their parts."""

from collections.abc import Callable
from typing import Literal

from pyopt.conversions.expansions import complex_formulas as formulas
from pyopt.conversions.expansions.complex_formulas import Number
from pyopt.dialects import arith, complex
from pyopt.dialects.complex.arithmetic import ComplexBinary, ComplexUnary
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Operation, Value
from pyopt.ir.enums import EnumAttr
from pyopt.ir.types import ComplexType, FloatType, IntegerType
from pyopt.rewrite import NoMatch, PatternSet, Rewriter, pattern

ComplexRange = Literal["full", "improved", "basic", "none"]

QUOTIENTS: dict[ComplexRange, Callable[[Number, Number], Number]] = {
    "full": formulas.quotient,
    "improved": formulas.smith_quotient,
    "basic": formulas.schoolbook_quotient,
    "none": formulas.schoolbook_quotient,
}
_FUNCTIONS: dict[type[Operation], Callable[..., Number]] = {
    complex.Sign: formulas.sign,
    complex.Pow: formulas.power,
    complex.Atan2: formulas.arc_tangent,
    complex.Exp: formulas.exponential,
    complex.ExpM1: formulas.exponential_minus_one,
    complex.Log: formulas.logarithm,
    complex.Log1p: formulas.logarithm_of_one_plus,
    complex.Sqrt: formulas.square_root,
    complex.Rsqrt: formulas.reciprocal_square_root,
    complex.Sin: formulas.sine,
    complex.Cos: formulas.cosine,
    complex.Tan: formulas.tangent,
    complex.Tanh: formulas.hyperbolic_tangent,
}


def to_standard(range: ComplexRange = "full") -> PatternSet:
    return PatternSet(
        expand_sum,
        expand_negation,
        expand_product,
        expand_quotient.configured(range=range),
        expand_function,
        expand_integer_power,
        expand_measure,
        expand_comparison,
    )


def for_llvm() -> PatternSet:
    """Sums and products are left for --convert-complex-to-llvm."""
    return PatternSet(
        expand_negation,
        expand_quotient.configured(range="full"),
        expand_function,
        expand_integer_power,
        expand_measure,
        expand_comparison,
        expand_bitcast,
    )


def _split(value: Value, b: Rewriter, flags: EnumAttr | None = None) -> Number:
    x, y = (Scalar(b, value).apply(part) for part in (complex.Re, complex.Im))
    return Number(x, y).with_fastmath(flags)


def _join(z: Number) -> Operation:
    return complex.Create.create(z.x.value, z.y.value)


@pattern
def expand_sum(op: complex.Add | complex.Sub, b: Rewriter) -> Operation:
    """`(p + qi) + (r + si)` -> `(p + r) + (q + s)i`"""

    def combined(part: type[Operation]) -> Scalar:
        lhs, rhs = (Scalar(b, each).apply(part).with_fastmath(op.fastmath) for each in op.operands)
        return lhs + rhs if isinstance(op, complex.Add) else lhs - rhs

    return _join(Number(combined(complex.Re), combined(complex.Im)))


@pattern
def expand_negation(op: complex.Neg | complex.Conj, b: Rewriter) -> Operation:
    """`conj(x + yi)` -> `x - yi`"""
    x, y = _split(op.operand, b)
    return _join(Number(-x if isinstance(op, complex.Neg) else x, -y))


@pattern
def expand_product(op: complex.Mul, b: Rewriter) -> Operation:
    """`(p + qi) * (r + si)` -> `(pr - qs) + (qr + ps)i`"""
    return _join(formulas.product(*(_split(each, b, op.fastmath) for each in op.operands)))


@pattern
def expand_quotient(op: complex.Div, b: Rewriter, range: ComplexRange) -> Operation:
    """`complex.div` -> the formula for that range of operands"""
    range, flags = range_and_flags(op, range, approximate="improved")
    return _join(QUOTIENTS[range](*(_split(each, b, flags) for each in op.operands)))


def range_and_flags(
    op: complex.Div | complex.Abs, range: ComplexRange, approximate: ComplexRange
) -> tuple[ComplexRange, EnumAttr | None]:
    """An op whose flags allow an approximation does without the full range."""
    if range != "full":
        return range, op.fastmath
    if "afn" in op.fastmath.words:
        return approximate, op.fastmath
    return range, formulas.allowing_infinities(op.fastmath)


@pattern
def expand_function(op: ComplexUnary | ComplexBinary, b: Rewriter) -> Operation:
    """`complex.exp %z` -> `complex.create` of a formula in the parts of %z"""
    if type(op) not in _FUNCTIONS:
        raise NoMatch("it is plain arithmetic")
    flags = formulas.allowing_infinities(op.fastmath)
    return _join(_FUNCTIONS[type(op)](*(_split(each, b, flags) for each in op.operands)))


@pattern
def expand_integer_power(op: complex.PowI, b: Rewriter) -> Operation:
    """`complex.powi %z, %n` -> the formula of `complex.pow`"""
    base = _split(op.lhs, b, formulas.allowing_infinities(op.fastmath))
    exponent = base.x.like(op.rhs).convert(arith.SIToFP, base.x.type)
    return _join(formulas.power(base, Number(exponent, exponent.like(0))))


@pattern
def expand_measure(op: complex.Abs | complex.Angle, b: Rewriter) -> Value:
    """`complex.angle (x + yi)` -> `atan2(y, x)`"""
    measure = formulas.magnitude if isinstance(op, complex.Abs) else formulas.angle
    return measure(_split(op.operand, b, op.fastmath)).value


@pattern
def expand_comparison(op: complex.Eq | complex.Neq, b: Rewriter) -> Value:
    """`complex.eq` -> both parts are equal"""
    (p, q), (r, s) = _split(op.lhs, b), _split(op.rhs, b)
    return ((p == r) & (q == s) if isinstance(op, complex.Eq) else (p != r) | (q != s)).value


@pattern
def expand_bitcast(op: complex.Bitcast, b: Rewriter) -> Value:
    """`complex.bitcast` -> shifts of one integer, whose low half is the real part"""
    source, result = op.source.type, op.result.type
    if source is result:
        return op.source
    pair = source if isinstance(source, ComplexType) else result
    assert isinstance(pair, ComplexType) and isinstance(pair.part, FloatType | IntegerType)
    half, whole = IntegerType(pair.part.width), IntegerType(2 * pair.part.width)
    if isinstance(source, ComplexType):
        low, high = (each.bitcast(half).unsigned.cast(whole) for each in _split(op.source, b))
        return (low | high << half.width).bitcast(result).value
    bits = Scalar(b, op.source).bitcast(whole).unsigned
    x, y = (each.cast(half).bitcast(pair.part) for each in (bits, bits >> half.width))
    return x.apply(complex.Create, y).value
