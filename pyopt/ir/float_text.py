"""Floats as text, digit for digit as mlir-opt writes them."""

import math
from fractions import Fraction
from functools import lru_cache

from pyopt.ir.floats import FloatFormat

_BITS_PER_DIGIT = Fraction(196, 59)  # the estimate of log2(10) that decides upstream's digits


@lru_cache(maxsize=4096)
def float_text(bits: int, format: FloatFormat) -> str:
    """Six digits if they read back as the same bits, else all digits, else the bits in hex."""
    value = format.exact(bits)
    if isinstance(value, float):
        return f"{value:.6e}" if math.isfinite(value) else f"0x{bits:X}"
    sign = "-" if value < 0 else ""
    digits, exponent = _decimal(abs(value), 6)
    short = f"{sign}{digits[0]}.{digits[1:]:0<6}e{exponent + len(digits) - 1:+03}"
    if format.encode(Fraction(short)) == bits:
        return short
    full = _natural(abs(value), 2 + int((format.fraction_bits + 1) / _BITS_PER_DIGIT))
    return sign + full if "." in full else f"0x{bits:X}"


def _natural(value: Fraction, precision: int) -> str:
    """Plain notation where it takes at most three padding zeros, else scientific."""
    digits, exponent = _decimal(value, precision)
    before_point = len(digits) + exponent
    if exponent > 3 or before_point > precision or before_point < -2:
        return f"{digits[0]}.{digits[1:] or 0}E{before_point - 1:+}"
    if exponent >= 0:
        return digits + "0" * exponent
    if before_point > 0:
        return f"{digits[:before_point]}.{digits[before_point:]}"
    return "0." + "0" * -before_point + digits


def _decimal(value: Fraction, precision: int) -> tuple[str, int]:
    """At most `precision` digits and their power of ten: truncated first, then rounded half up."""
    exponent = 1 - value.denominator.bit_length()
    number = value.numerator * 5**-exponent
    spare_bits = number.bit_length() - math.ceil(precision * _BITS_PER_DIGIT)
    dropped = max(int(spare_bits / _BITS_PER_DIGIT), 0)
    number //= 10**dropped
    excess = max(len(str(number)) - precision, 0)
    if excess:
        number = (number // 10 ** (excess - 1) + 5) // 10
    digits = str(number).rstrip("0")
    return digits, exponent + dropped + excess + len(str(number)) - len(digits)
