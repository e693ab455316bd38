"""Binary floating-point formats: exact rounding to bit patterns, and the way back."""

import math
import struct
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

Real = float | int | Fraction


class Specials(Enum):
    """How a format spends its encodings on infinities and NaNs."""

    IEEE = auto()  # the top exponent is infinity or NaN
    NAN_ALL_ONES = auto()  # no infinity
    NAN_NEGATIVE_ZERO = auto()  # no infinity, and one zero
    NONE = auto()  # every encoding is finite


class FloatFormat(NamedTuple):
    exponent_bits: int
    fraction_bits: int
    bias: int
    specials: Specials = Specials.IEEE
    struct_code: str = ""  # where `struct` has the format, it does the work
    signed: bool = True  # the one unsigned format holds powers of two alone, and no zero
    explicit_one: bool = False  # x87 stores the significand's leading bit

    @property
    def width(self) -> int:
        return self.signed + self.exponent_bits + self.explicit_one + self.fraction_bits

    @property
    def sign_bit(self) -> int:
        return int(self.signed) << (self.width - 1)

    @property
    def largest(self) -> Fraction:
        """The greatest finite value."""
        return Fraction(self.exact(self._pack(False, self._largest)))

    def encode(self, value: Real) -> int:
        """The bits of the nearest representable value, ties to even."""
        if isinstance(value, float):
            if self.struct_code:
                try:
                    return int.from_bytes(struct.pack(self.struct_code, value), "little")
                except OverflowError:
                    value *= math.inf
            negative = math.copysign(1, value) < 0
            if math.isnan(value):
                return self._nan(negative)
            if math.isinf(value):
                return self._overflow(negative)
        else:
            negative = value < 0
        if not self.signed and value <= 0:
            return self._nan(False) if value else 0
        magnitude = self._round(abs(Fraction(value)))
        if magnitude > self._largest:
            return self._overflow(negative)
        if not magnitude and self.specials is Specials.NAN_NEGATIVE_ZERO:
            return 0
        return self._pack(negative, magnitude)

    def decode(self, bits: int) -> float:
        """The value, exactly for formats up to 64 bits wide."""
        if self.struct_code:
            raw = bits.to_bytes(self.width // 8, "little")
            return float(struct.unpack(self.struct_code, raw)[0])
        try:
            return float(self.exact(bits))
        except OverflowError:
            return -math.inf if bits & self.sign_bit else math.inf

    def exact(self, bits: int) -> Fraction | float:
        """The value as a fraction, or as a float where it is a zero, an infinity or a NaN."""
        sign = -1 if bits & self.sign_bit else 1
        fraction = bits & self._fraction_mask
        exponent = (bits & ~self.sign_bit) >> (self.fraction_bits + self.explicit_one)
        magnitude = exponent << self.fraction_bits | fraction
        if magnitude > self._largest:
            is_infinite = self.specials is Specials.IEEE and not fraction
            return sign * (math.inf if is_infinite else math.nan)
        if not magnitude and self.signed:
            is_nan = sign < 0 and self.specials is Specials.NAN_NEGATIVE_ZERO
            return math.nan if is_nan else sign * 0.0
        if exponent or not self.signed:
            fraction |= 1 << self.fraction_bits
        else:
            exponent = 1
        return sign * fraction * Fraction(2) ** (exponent - self.bias - self.fraction_bits)

    @property
    def _fraction_mask(self) -> int:
        return (1 << self.fraction_bits) - 1

    @property
    def _largest(self) -> int:
        """The exponent and fraction fields of the largest finite value."""
        all_ones = (1 << (self.exponent_bits + self.fraction_bits)) - 1
        if self.specials is Specials.IEEE:
            return all_ones - (1 << self.fraction_bits)
        return all_ones - (self.specials is Specials.NAN_ALL_ONES)

    def _round(self, value: Fraction) -> int:
        if not value:
            return 0
        exponent = value.numerator.bit_length() - value.denominator.bit_length()
        exponent -= value < Fraction(2) ** exponent
        exponent = max(exponent, self.signed - self.bias)
        significand = round(value / Fraction(2) ** (exponent - self.fraction_bits))
        # Adding lets a significand that rounded up carry into the exponent.
        return max(((exponent + self.bias - 1) << self.fraction_bits) + significand, 0)

    def _pack(self, negative: bool, magnitude: int) -> int:
        if self.explicit_one:
            exponent, fraction = divmod(magnitude, 1 << self.fraction_bits)
            magnitude = (exponent << 1 | bool(exponent)) << self.fraction_bits | fraction
        return magnitude | self.sign_bit * negative

    def _overflow(self, negative: bool) -> int:
        if self.specials is Specials.IEEE:
            return self._pack(negative, self._largest + 1)
        if self.specials is Specials.NONE:
            return self._pack(negative, self._largest)
        return self._nan(negative)

    def _nan(self, negative: bool) -> int:
        match self.specials:
            case Specials.IEEE:
                return self._pack(negative, self._largest + 1 | 1 << (self.fraction_bits - 1))
            case Specials.NAN_ALL_ONES:
                return self._pack(negative, self._largest + 1)
            case Specials.NAN_NEGATIVE_ZERO:
                return self.sign_bit
            case Specials.NONE:
                return 0


FORMATS = {
    "f16": FloatFormat(5, 10, 15, struct_code="<e"),
    "f32": FloatFormat(8, 23, 127, struct_code="<f"),
    "f64": FloatFormat(11, 52, 1023, struct_code="<d"),
    "f80": FloatFormat(15, 63, 16383, explicit_one=True),
    "f128": FloatFormat(15, 112, 16383),
    "bf16": FloatFormat(8, 7, 127),
    "tf32": FloatFormat(8, 10, 127),
    "f8E5M2": FloatFormat(5, 2, 15),
    "f8E4M3": FloatFormat(4, 3, 7),
    "f8E3M4": FloatFormat(3, 4, 3),
    "f8E4M3FN": FloatFormat(4, 3, 7, Specials.NAN_ALL_ONES),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, Specials.NAN_NEGATIVE_ZERO),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, Specials.NAN_NEGATIVE_ZERO),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, Specials.NAN_NEGATIVE_ZERO),
    "f8E8M0FNU": FloatFormat(8, 0, 127, Specials.NAN_ALL_ONES, signed=False),
    "f6E2M3FN": FloatFormat(2, 3, 1, Specials.NONE),
    "f6E3M2FN": FloatFormat(3, 2, 3, Specials.NONE),
    "f4E2M1FN": FloatFormat(2, 1, 1, Specials.NONE),
}
