"""Functions of complex numbers, by their parts.

Where upstream's formula is sound, the ops come in its order, constants included.
"""

from math import inf, nan
from typing import NamedTuple

from pyopt.dialects import arith, math
from pyopt.dialects.scalar import Operand, Scalar
from pyopt.ir.enums import EnumAttr
from pyopt.ir.types import FloatType


class Number(NamedTuple):
    x: Scalar
    y: Scalar

    def unless(self, condition: Scalar, x: Operand, y: Operand) -> "Number":
        return Number(condition.select(x, self.x), condition.select(y, self.y))

    def times(self, factor: Operand) -> "Number":
        return Number(self.x * factor, self.y * factor)

    def over(self, divisor: Operand) -> "Number":
        return Number(self.x / divisor, self.y / divisor)

    def with_fastmath(self, flags: EnumAttr | None) -> "Number":
        return Number(self.x.with_fastmath(flags), self.y.with_fastmath(flags))


def allowing_infinities(flags: EnumAttr | None) -> EnumAttr | None:
    """A promise about operands and results does not hold for the steps between them."""
    return flags and arith.FAST_MATH(*(w for w in flags.words if w not in ("nnan", "ninf")))


def _is_zero(z: Number) -> Scalar:
    return (z.x == 0) & (z.y == 0)


def _largest_part(z: Number) -> Scalar:
    return abs(z.x).max(abs(z.y))


def _safe_scale(largest: Scalar) -> Scalar:
    """A power of 4 that takes numbers up to this size away from both ends of their type."""
    assert isinstance(largest.element, FloatType)
    return (largest > 1).select(
        largest.like(0.25), 4.0 ** (largest.element.format.fraction_bits // 2)
    )


def magnitude(z: Number) -> Scalar:
    """`large * sqrt((small / large)^2 + 1)`"""
    one, x, y = z.x.like(1), abs(z.x), abs(z.y)
    flags = allowing_infinities(z.x.fastmath)
    large, small = x.max(y).with_fastmath(flags), x.min(y).with_fastmath(flags)
    ratio = small / large
    result = large * (ratio * ratio + one).sqrt()
    return result.is_nan().select(small, result)  # 0 / 0 and inf / inf


def angle(z: Number) -> Scalar:
    return z.y.apply(math.Atan2, z.x)


def product(a: Number, b: Number) -> Number:
    return Number(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y)


def quotient(a: Number, b: Number) -> Number:
    """Smith's method, on operands that are scaled so that none of its sums overflows."""
    scale = _safe_scale(_largest_part(a).max(_largest_part(b)))
    return smith_quotient(a.times(scale), b.times(scale))


def schoolbook_quotient(a: Number, b: Number) -> Number:
    norm = b.x * b.x + b.y * b.y
    return Number(a.x * b.x + a.y * b.y, a.y * b.x - a.x * b.y).over(norm)


def smith_quotient(a: Number, b: Number) -> Number:
    """Divides through by the larger part of the divisor. Zeros and infinities are as in C."""
    ratio = b.x / b.y
    divisor = b.y + ratio * b.x
    steep = Number((a.x * ratio + a.y) / divisor, (a.y * ratio - a.x) / divisor)
    ratio = b.y / b.x
    divisor = b.x + ratio * b.y
    flat = Number((a.x + a.y * ratio) / divisor, (a.y - a.x * ratio) / divisor)

    def size(part: Scalar) -> Scalar:
        return abs(part).with_fastmath(None)

    def direction(is_infinite: Scalar, part: Scalar) -> Scalar:
        return is_infinite.select(one, zero).copysign(part).with_fastmath(a.x.fastmath)

    # A number over zero is infinite.
    zero = a.x.like(0).with_fastmath(None)
    no_bx, no_by = (bx := size(b.x)) == zero, (by := size(b.y)) == zero
    a_is_number = zero.like(a.x).compare("ord", zero) | zero.like(a.y).compare("ord", zero)
    b_is_zero = a_is_number & (no_bx & no_by)
    infinity = zero.like(inf)
    pole = a.x.like(infinity.copysign(b.x))
    over_zero = pole * a.x, pole * a.y

    # So is infinity over a finite number.
    b_is_finite = bx.compare("one", infinity) & by.compare("one", infinity)
    ax_is_infinite, ay_is_infinite = (ax := size(a.x)) == infinity, (ay := size(a.y)) == infinity
    only_a_is_infinite = (ax_is_infinite | ay_is_infinite) & b_is_finite
    one, huge, tiny = zero.like(1), a.x.like(infinity), a.x.like(zero)
    x, y = direction(ax_is_infinite, a.x), direction(ay_is_infinite, a.y)
    real, subtrahend = huge * (x * b.x + y * b.y), x * b.y
    of_infinity = real, huge * (y * b.x - subtrahend)

    # A finite number over infinity is zero.
    a_is_finite = ax.compare("one", infinity) & ay.compare("one", infinity)
    bx_is_infinite, by_is_infinite = bx == infinity, by == infinity
    only_b_is_infinite = a_is_finite & (bx_is_infinite | by_is_infinite)
    x, y = direction(bx_is_infinite, b.x), direction(by_is_infinite, b.y)
    over_infinity = tiny * (a.x * x + a.y * y), tiny * (a.y * x - a.x * y)

    # These cases count only where the plain quotient is NaN in both parts.
    result = flat.unless(bx < by, *steep).with_fastmath(None)
    special = result.unless(only_b_is_infinite, *over_infinity)
    special = special.unless(only_a_is_infinite, *of_infinity).unless(b_is_zero, *over_zero)
    return result.unless(result.x.compare("uno", zero) & result.y.compare("uno", zero), *special)


def exponential(z: Number) -> Number:
    """Where `exp x` overflows but the result may not, it is taken as the square of its root."""
    zero, half, infinity = z.x.like(0), z.x.like(0.5), z.x.like(inf)
    size, root, cos, sin = z.x.exp(), (z.x * half).exp(), z.y.cos(), z.y.sin()
    overflows, is_real = size == infinity, z.y.with_fastmath(None) == zero

    def scaled(part: Scalar) -> Scalar:
        direct = size * part
        return overflows.select(root * part * root, direct)

    return Number(scaled(cos), is_real.select(zero, scaled(sin)))


def exponential_minus_one(z: Number) -> Number:
    """`cos y - 1` is `-2 sin(y / 2)^2`, which loses no digits near 0."""
    far, half = exponential(z), (z.y * 0.5).sin()
    near = z.x.apply(math.ExpM1) * z.y.cos() - half * half * 2
    return Number((z.x > 1).select(far.x - 1, near), far.y)


def logarithm(z: Number) -> Number:
    large = _largest_part(z)
    ratio = abs(z.x).min(abs(z.y)) / large
    rest = ratio.is_nan().select(0, (ratio * ratio).apply(math.Log1p) * 0.5)
    return Number(large.log() + rest, angle(z))


def logarithm_of_one_plus(z: Number) -> Number:
    far = logarithm(Number(z.x + 1, z.y))
    near = (z.x * (z.x + 2) + z.y * z.y).apply(math.Log1p) * 0.5
    return Number((_largest_part(z) < 0.5).select(near, far.x), far.y)


def square_root(z: Number) -> Number:
    scale = _safe_scale(_largest_part(z))
    large = ((abs(z.x * scale) + magnitude(z.times(scale))) * 0.5).sqrt() / scale.sqrt()
    small = z.y / (large * 2)
    result = Number(large, small).unless(z.x < 0, abs(small), large.copysign(z.y))
    return result.unless(_is_zero(z), 0, z.y).unless(abs(z.y) == inf, inf, z.y)


def reciprocal_square_root(z: Number) -> Number:
    return smith_quotient(Number(z.x.like(1), z.x.like(0)), square_root(z))


def _times_cosh_and_sinh(a: Scalar, b: Scalar, y: Scalar) -> Number:
    """`a cosh y + i b sinh y`, by the functions of `y / 2`, which overflow later."""
    cosh, sinh = (y * 0.5).apply(math.Cosh), (y * 0.5).apply(math.Sinh)
    first, second = a * cosh * cosh + a * sinh * sinh, b * sinh * cosh * 2
    return Number((a == 0).select(a, first), (b == 0).select(b * y, second))


def sine(z: Number) -> Number:
    return _times_cosh_and_sinh(z.x.sin(), z.x.cos(), z.y)


def cosine(z: Number) -> Number:
    return _times_cosh_and_sinh(z.x.cos(), -z.x.sin(), z.y)


def hyperbolic_tangent(z: Number, minus_one: Scalar | None = None) -> Number:
    """`(2 sinh 2x + 4i cos y sin y) / (2 cosh 2x - 2 + 4 cos^2 y)`"""
    minus_one = z.x.like(-1) if minus_one is None else minus_one
    infinity, four, twice = z.x.like(inf), z.x.like(4), z.x + z.x
    up, down = (each.apply(math.ExpM1) for each in (twice, minus_one * twice))
    real, cos = up - down, z.y.cos()
    squares, imaginary = cos * cos * four, four * (cos * z.y.sin())
    divisor = (growth := up + down) + squares
    real = (growth == infinity).select(minus_one.copysign(z.x), real / divisor)
    result, size = Number(real, imaginary / divisor), abs(z.x)

    zero, not_a_number = z.x.like(0), z.x.like(nan)
    is_infinite, is_real = size == infinity, z.y == zero
    is_finite, has_no_angle = ~is_infinite, imaginary.is_nan()
    is_undefined, is_flat = has_no_angle & is_finite, is_real | (is_infinite & has_no_angle)
    return Number(is_undefined.select(not_a_number, result.x), is_flat.select(zero, result.y))


def tangent(z: Number) -> Number:
    """`-i tanh(iz)`"""
    minus_one = z.x.like(-1)
    turned = hyperbolic_tangent(Number(z.y * minus_one, z.x), minus_one)
    return Number(turned.y, turned.x * minus_one)


def sign(z: Number) -> Number:
    scaled = z.over(_largest_part(z))
    return scaled.over(magnitude(scaled)).unless(_is_zero(z), *z)


def power(a: Number, b: Number) -> Number:
    result = exponential(product(b, logarithm(a)))
    return result.unless(_is_zero(a) & (b.x > 0), 0, 0).unless(_is_zero(b), 1, 0)


def arc_tangent(a: Number, b: Number) -> Number:
    """`-i log((b + ia) / sqrt(a^2 + b^2))`, which is the same for any multiple of the two."""
    largest = _largest_part(a).max(_largest_part(b))
    a, b = a.over(largest), b.over(largest)
    first, second = product(a, a), product(b, b)
    root = square_root(Number(first.x + second.x, first.y + second.y))
    result = logarithm(smith_quotient(Number(b.x - a.y, b.y + a.x), root))
    return Number(result.y, -result.x)
