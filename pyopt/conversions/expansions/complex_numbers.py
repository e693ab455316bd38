"""Arithmetic on complex numbers, by their parts. No formula overflows before its result does."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from pyopt.dialects import arith, complex, math
from pyopt.dialects.arith.families import Computation
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Operation, Value
from pyopt.ir.types import ComplexType, FloatType, IntegerType
from pyopt.rewrite import NoMatch, PatternSet, Rewriter

patterns = PatternSet()


class Number(NamedTuple):
    x: Scalar
    y: Scalar

    def unless(self, condition: Scalar, x: Scalar | float, y: Scalar | float) -> "Number":
        return Number(condition.select(x, self.x), condition.select(y, self.y))


def magnitude(z: Number) -> Scalar:
    x, y = abs(z.x), abs(z.y)
    large, small = x.apply(arith.MaximumF, y), x.apply(arith.MinimumF, y)
    ratio = small / large
    result = large * (ratio * ratio + 1).apply(math.Sqrt)
    return result.is_nan().select(large, result)  # 0 / 0 and inf / inf


def angle(z: Number) -> Scalar:
    return z.y.apply(math.Atan2, z.x)


def product(a: Number, b: Number) -> Number:
    return Number(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y)


def quotient(a: Number, b: Number) -> Number:
    """Smith's method: divide through by the larger part of the divisor."""
    flat, steep = b.y / b.x, b.x / b.y
    across, up = b.x + flat * b.y, b.y + steep * b.x
    result = Number((a.x + a.y * flat) / across, (a.y - a.x * flat) / across).unless(
        abs(b.x).compare("olt", abs(b.y)), (a.x * steep + a.y) / up, (a.y * steep - a.x) / up
    )
    return result.unless(_is_zero(b), a.x / b.x, a.y / b.x)


def exponential(z: Number) -> Number:
    size = z.x.apply(math.Exp)
    y = size * z.y.apply(math.Sin)
    return Number(size * z.y.apply(math.Cos), (z.y == 0).select(z.y, y))


def exponential_minus_one(z: Number) -> Number:
    """`cos y - 1` is `-2 sin(y / 2)^2`, which loses no digits near 0."""
    half = (z.y * 0.5).apply(math.Sin)
    x = z.x.apply(math.ExpM1) * z.y.apply(math.Cos) - half * half * 2
    return Number(x, exponential(z).y)


def logarithm(z: Number) -> Number:
    return Number(magnitude(z).apply(math.Log), angle(z))


def logarithm_of_one_plus(z: Number) -> Number:
    far = logarithm(Number(z.x + 1, z.y))
    near = (z.x * (z.x + 2) + z.y * z.y).apply(math.Log1p) * 0.5
    return Number((magnitude(z) < 0.5).select(near, far.x), far.y)


def square_root(z: Number) -> Number:
    large = (abs(z.x) * 0.5 + magnitude(z) * 0.5).apply(math.Sqrt)
    small = z.y / (large * 2)
    result = Number(large, small).unless(
        z.x.compare("olt", 0), abs(small), large.apply(math.CopySign, z.y)
    )
    return result.unless(_is_zero(z), 0, z.y).unless(abs(z.y).compare("oeq", inf), inf, z.y)


def reciprocal_square_root(z: Number) -> Number:
    return quotient(Number(z.x.like(1), z.x.like(0)), square_root(z))


def sine(z: Number) -> Number:
    x, y = z
    return Number(x.apply(math.Sin) * y.apply(math.Cosh), x.apply(math.Cos) * y.apply(math.Sinh))


def cosine(z: Number) -> Number:
    x, y = z
    return Number(x.apply(math.Cos) * y.apply(math.Cosh), -(x.apply(math.Sin) * y.apply(math.Sinh)))


def hyperbolic_tangent(z: Number) -> Number:
    """`(tanh x + i tan y) / (1 + i tanh x tan y)`, multiplied out."""
    t, u, c = z.x.apply(math.Tanh), z.y.apply(math.Tan), z.x.apply(math.Cosh)
    divisor = t * t * u * u + 1
    return Number(t * (u * u + 1) / divisor, u / c / c / divisor)


def tangent(z: Number) -> Number:
    turned = hyperbolic_tangent(Number(-z.y, z.x))
    return Number(turned.y, -turned.x)


def sign(z: Number) -> Number:
    size = magnitude(z)
    return Number(z.x / size, z.y / size).unless(_is_zero(z), *z)


def power(a: Number, b: Number) -> Number:
    result = exponential(product(b, logarithm(a)))
    vanishes = _is_zero(a) & (b.x > 0)
    return result.unless(vanishes, 0, 0).unless(_is_zero(b), 1, 0)


def arc_tangent(a: Number, b: Number) -> Number:
    """`-i log((b + ia) / sqrt(a^2 + b^2))`"""
    first, second = product(a, a), product(b, b)
    root = square_root(Number(first.x + second.x, first.y + second.y))
    result = logarithm(quotient(Number(b.x - a.y, b.y + a.x), root))
    return Number(result.y, -result.x)


def _is_zero(z: Number) -> Scalar:
    return (z.x == 0) & (z.y == 0)


FORMULAS: dict[type[Operation], Callable[..., Number]] = {
    complex.Neg: lambda z: Number(-z.x, -z.y),
    complex.Conj: lambda z: Number(z.x, -z.y),
    complex.Div: quotient, complex.Sign: sign, complex.Pow: power, complex.Atan2: arc_tangent,
    complex.Exp: exponential, complex.ExpM1: exponential_minus_one,
    complex.Log: logarithm, complex.Log1p: logarithm_of_one_plus,
    complex.Sqrt: square_root, complex.Rsqrt: reciprocal_square_root,
    complex.Sin: sine, complex.Cos: cosine, complex.Tan: tangent, complex.Tanh: hyperbolic_tangent,
}  # fmt: skip


def _split(value: Value, b: Rewriter) -> Number:
    return Number(*(Scalar(b, b.emit(part.create(value))) for part in (complex.Re, complex.Im)))


def _join(z: Number) -> Operation:
    return complex.Create.create(z.x.value, z.y.value)


@patterns.add
def expand_function(op: Computation, b: Rewriter) -> Operation:
    """`complex.exp %z` -> `complex.create` of a formula in the parts of %z"""
    if type(op) not in FORMULAS:
        raise NoMatch("it needs no formula")
    return _join(FORMULAS[type(op)](*(_split(each, b) for each in op.operands)))


@patterns.add
def expand_measure(op: complex.Abs | complex.Angle, b: Rewriter) -> Value:
    """`complex.angle (x + yi)` -> `atan2(y, x)`"""
    return (magnitude if isinstance(op, complex.Abs) else angle)(_split(op.operand, b)).value


@patterns.add
def expand_integer_power(op: complex.PowI, b: Rewriter) -> Operation:
    """`complex.powi %z, %n` -> the formula of `complex.pow`"""
    base = _split(op.lhs, b)
    exponent = Scalar(b, b.emit(arith.SIToFP.create(op.rhs, base.x.value.type)))
    return _join(power(base, Number(exponent, exponent.like(0))))


@patterns.add
def expand_comparison(op: complex.Eq | complex.Neq, b: Rewriter) -> Operation:
    """`complex.eq` -> both parts are equal"""
    first, second = _split(op.lhs, b), _split(op.rhs, b)
    predicate, join = ("oeq", arith.AndI) if isinstance(op, complex.Eq) else ("une", arith.OrI)
    return join.create(
        first.x.compare(predicate, second.x).value, first.y.compare(predicate, second.y).value
    )


@patterns.add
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
