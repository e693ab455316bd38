"""IEEE 754 arithmetic on the bit patterns of any format, rounded to nearest even."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pyopt.ir.floats import FloatFormat, Specials

Number = Fraction | float


def number(format: FloatFormat, bits: int) -> Number:
    """The exact value, as a Python float wherever one can hold it."""
    return format.decode(bits) if format.width <= 64 else format.exact(bits)


def is_nan(value: Number) -> bool:
    return value != value


def is_finite(value: Number) -> bool:
    return isinstance(value, Fraction) or math.isfinite(value)


def quieted(format: FloatFormat, nan: int) -> int:
    return nan | (1 << (format.fraction_bits - 1)) if format.specials is Specials.IEEE else nan


def negate(format: FloatFormat, bits: int) -> int | None:
    return with_sign(format, bits, not bits & format.sign_bit)


def with_sign(format: FloatFormat, bits: int, negative: bool) -> int | None:
    """None where the format has no negative numbers."""
    magnitude = bits & ~format.sign_bit
    if format.specials is Specials.NAN_NEGATIVE_ZERO and not magnitude:
        return bits
    if negative and not format.signed:
        return None
    return magnitude | format.sign_bit * negative


def rounded(format: FloatFormat, value: Number) -> int | None:
    """None where the format has nothing like the value: no NaN, say, or no zero."""
    if format.specials is Specials.NONE and not is_finite(value):
        return None
    return None if not format.signed and value <= 0 else format.encode(value)


def compute(
    operation: Callable[[Any, Any], Number], format: FloatFormat, lhs: int, rhs: int
) -> int | None:
    """One of + - * / %. Rounding first to a double does no harm to a format half as precise."""
    a, b = number(format, lhs), number(format, rhs)
    if is_nan(a) or is_nan(b):
        return quieted(format, lhs if is_nan(a) else rhs)
    # A fraction has no signed zero and no infinity, so operands of its sign stand in for those.
    result = operation(_unit(a), _unit(b))
    if format.width > 64 and all(map(is_finite, (a, b, result))):
        result = operation(Fraction(a), Fraction(b)) or result
    elif isinstance(a, Fraction) and result and is_finite(result):
        result = a  # the remainder of a division by infinity
    return rounded(format, math.nan if is_nan(result) else result)


def divide(a: Any, b: Any) -> Number:
    quotient: Number = a / b if b else a * math.copysign(math.inf, b)
    return quotient


def remainder(a: Any, b: Any) -> Number:
    """With the sign of the dividend."""
    if not b or not is_finite(a):
        return math.nan
    return a - b * int(a / b) if isinstance(a, Fraction) else math.fmod(a, b)


def extreme(
    pick: Callable[..., int], prefer_nan: bool, format: FloatFormat, lhs: int, rhs: int
) -> int:
    """The `min` or `max`, with -0 below +0. A NaN wins, or else loses to any number."""
    nans = [bits for bits in (lhs, rhs) if is_nan(number(format, bits))]
    if not nans:
        return pick(lhs, rhs, key=lambda bits: (number(format, bits), -(bits & format.sign_bit)))
    if prefer_nan:
        return quieted(format, nans[0])
    return rhs if nans[0] == lhs else lhs


@lru_cache(256)  # a constant that does not convert is asked again at each visit
def convert_exactly(source: FloatFormat, target: FloatFormat, bits: int) -> int | None:
    """The same value in another format. None if it would be rounded, or a NaN lose its payload."""
    value = number(source, bits)
    if (result := rounded(target, value)) is None:
        return None
    if not is_nan(value):
        keeps_sign = bool(bits & source.sign_bit) == bool(result & target.sign_bit)
        return result if number(target, result) == value and keeps_sign else None
    if source.specials is not Specials.IEEE:
        return result
    if target.specials is not Specials.IEEE or quieted(source, bits) != bits:
        return None
    payload = (bits % (1 << source.fraction_bits)) << target.fraction_bits
    kept, lost = divmod(payload, 1 << source.fraction_bits)
    return None if lost else with_sign(target, result | kept, bool(bits & source.sign_bit))


def _unit(value: Number) -> float:
    """A fraction's sign, as 1.0 or -1.0. A float stays as it is."""
    if isinstance(value, Fraction):
        return 1.0 if value > 0 else -1.0
    return value
