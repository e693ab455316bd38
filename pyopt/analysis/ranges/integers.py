"""Ranges of integers of a fixed width, and what each operation on them makes of its operands'."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection
from typing import NamedTuple

from pyopt.ir.affine.ranges import Range
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import to_signed, to_unsigned

Function = Callable[[int, int], int]


def limits(width: int, signed: bool) -> Range:
    half = 1 << width >> 1
    return Range(-half, max(half - 1, 0)) if signed else Range(0, (1 << width) - 1)


def fits(ends: Range, width: int, signed: bool) -> bool:
    return ends.within(*limits(width, signed).ends)


class IntegerRange(NamedTuple):
    """The bits have no sign, so there is a range for each way of reading them. Both hold."""

    width: int
    signed: Range
    unsigned: Range

    @staticmethod
    def any(width: int) -> IntegerRange:
        return IntegerRange(width, limits(width, True), limits(width, False))

    @staticmethod
    def of(ends: Range, width: int, signed: bool = True) -> IntegerRange:
        """From one reading. Nothing is known if that overflows."""
        if not fits(ends, width, signed):
            return IntegerRange.any(width)
        given = Range(ends.low, ends.high)
        reread = to_unsigned if signed else to_signed
        other = Range(reread(ends.low, width), reread(ends.high, width))
        other = other if other.low <= other.high else limits(width, not signed)
        return IntegerRange(width, given, other) if signed else IntegerRange(width, other, given)

    @staticmethod
    def exactly(number: int, width: int) -> IntegerRange:
        return IntegerRange.of(Range.around([to_signed(number, width)]), width)

    @property
    def constant(self) -> int | None:
        number = self.unsigned.constant if self.signed.constant is None else self.signed.constant
        return None if number is None or not self.width else to_signed(number, self.width)

    def read(self, signed: bool) -> Range:
        return self.signed if signed else self.unsigned

    def union(self, other: IntegerRange) -> IntegerRange:
        signed, unsigned = self.signed.union(other.signed), self.unsigned.union(other.unsigned)
        return IntegerRange(self.width, signed, unsigned)

    def resized(self, width: int, signed: bool) -> IntegerRange:
        """Extended as `signed` says, or truncated."""
        if width > self.width:
            return IntegerRange.of(self.read(signed), width, signed)
        low, high = self.unsigned.ends
        keeps_order = low >> width == high >> width
        ends = Range(to_unsigned(low, width), to_unsigned(high, width))
        unsigned = ends if keeps_order else limits(width, False)
        low, high = self.signed.ends
        sign = width - 1
        keeps_order = low >> sign == high >> sign or fits(self.signed, width, True)
        ends = Range(to_signed(low, width), to_signed(high, width))
        return IntegerRange(width, ends if keeps_order else limits(width, True), unsigned)


def wrapping(
    function: Function, a: IntegerRange, b: IntegerRange, flags: Collection[str] = ()
) -> IntegerRange:
    """A sum, difference or product, for which both readings give the same bits."""

    def reading(signed: bool, promise: str) -> IntegerRange:
        ends = a.read(signed).corners(function, b.read(signed))
        if promise in flags:
            ends = ends.clamped(limits(a.width, signed))
        return IntegerRange.of(ends, a.width, signed)

    x, y = reading(True, "nsw"), reading(False, "nuw")
    return IntegerRange(a.width, x.signed.clamped(y.signed), x.unsigned.clamped(y.unsigned))


def shift_left(a: IntegerRange, b: IntegerRange, flags: Collection[str] = ()) -> IntegerRange:
    if b.unsigned.high >= a.width and not flags:
        return IntegerRange.any(a.width)
    amounts = b.unsigned.clamped(Range(0, a.width))
    return wrapping(operator.lshift, a, IntegerRange(a.width, amounts, amounts), flags)


def monotonic(function: Function, signed: bool, a: IntegerRange, b: IntegerRange) -> IntegerRange:
    return IntegerRange.of(a.read(signed).corners(function, b.read(signed)), a.width, signed)


def shift_right(signed: bool, a: IntegerRange, b: IntegerRange) -> IntegerRange:
    if b.unsigned.high >= a.width:
        return IntegerRange.any(a.width)
    return IntegerRange.of(a.read(signed).corners(operator.rshift, b.unsigned), a.width, signed)


def truncated_quotient(dividend: int, divisor: int) -> int:
    return dividend // divisor if (dividend < 0) == (divisor < 0) else ceildiv(dividend, divisor)


def quotient(divide: Function, signed: bool, a: IntegerRange, b: IntegerRange) -> IntegerRange:
    divisors = b.read(signed)
    if divisors.low > 0 or divisors.high < 0:
        return monotonic(divide, signed, a, b)
    if signed:
        return IntegerRange.any(a.width)
    least = divisors.high and a.unsigned.low // divisors.high
    return IntegerRange.of(Range(least, a.unsigned.high), a.width, signed)


def remainder(signed: bool, a: IntegerRange, b: IntegerRange) -> IntegerRange:
    low, high = a.read(signed).ends
    divisors = b.read(signed)
    largest = max(-divisors.low, divisors.high)
    if not largest or (signed and divisors.low <= 0 <= divisors.high):
        return IntegerRange.any(a.width)
    whole = truncated_quotient(low, largest)
    if divisors.constant and whole == truncated_quotient(high, largest) and high - low < largest:
        ends = Range(low - whole * largest, high - whole * largest)
    elif signed:
        ends = Range(1 - largest if low < 0 else 0, largest - 1 if high > 0 else 0)
    else:
        ends = Range(0, min(largest - 1, high))
    return IntegerRange.of(ends, a.width, signed)


def bitwise(function: Function, a: IntegerRange, b: IntegerRange) -> IntegerRange:
    """The leading bits in which a range's ends agree are known, and the others are not."""
    x, y = ((1 << (each.unsigned.low ^ each.unsigned.high).bit_length()) - 1 for each in (a, b))
    if function is operator.xor:
        x = y = x | y
    first = Range(a.unsigned.low & ~x, a.unsigned.low | x)
    second = Range(b.unsigned.low & ~y, b.unsigned.low | y)
    return IntegerRange.of(first.corners(function, second), a.width, signed=False)


def comparison(predicate: str, a: IntegerRange, b: IntegerRange) -> IntegerRange:
    holds = _decide(predicate, a, b)
    return IntegerRange.any(1) if holds is None else IntegerRange.exactly(holds, 1)


def _decide(predicate: str, a: IntegerRange, b: IntegerRange) -> bool | None:
    if predicate in ("eq", "ne"):
        if a.constant is not None and a.constant == b.constant:
            return predicate == "eq"
        apart = (_decide(f"{sign}lt", a, b) or _decide(f"{sign}gt", a, b) for sign in "su")
        return predicate == "ne" if all(apart) else None
    relation, signed = getattr(operator, predicate[1:]), predicate[0] == "s"
    outcome = a.read(signed).corners(relation, b.read(signed)).constant
    return None if outcome is None else bool(outcome)
