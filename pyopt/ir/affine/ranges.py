"""The range of an affine expression, and the simplifications that its range allows."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from pyopt.ir.affine.expr import AffineExpr, Binary, Constant, Dim, combine, constant_of
from pyopt.ir.affine.flatten import ONE, Flattener, NotFlatError
from pyopt.ir.rounding import ceildiv

UNBOUNDED = 1 << 256  # stays beyond any index when it is added to one, or divided by one


class Range(NamedTuple):
    """The least and the greatest value, and a number that divides every value."""

    low: int = -UNBOUNDED
    high: int = UNBOUNDED
    divisor: int = 1

    @staticmethod
    def around(numbers: Iterable[int]) -> Range:
        numbers = list(numbers)
        return Range(min(numbers), max(numbers), math.gcd(*numbers))

    @property
    def constant(self) -> int | None:
        return self.low if self.low == self.high else None

    @property
    def ends(self) -> tuple[int, int]:
        return self.low, self.high

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high

    def corners(self, function: Callable[[int, int], int], other: Range) -> Range:
        """The range of a function that is monotonic in each operand while the other is fixed."""
        values = [function(a, b) for a in self.ends for b in other.ends]
        return Range(min(values), max(values))

    def union(self, other: Range) -> Range:
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Range(low, high, math.gcd(self.divisor, other.divisor))

    def clamped(self, limits: Range) -> Range:
        return Range(*(min(max(end, limits.low), limits.high) for end in self.ends))


Ranges = Mapping[AffineExpr, Range]
"""The range of each dimension and symbol of which something is known."""


def evaluate_range(expr: AffineExpr, ranges: Ranges) -> Range:
    """A range that holds every value of the expression.

    As for any affine map, it is presumed not to overflow, and to divide by positive symbols only.
    """
    if not isinstance(expr, Binary):
        known = constant_of(expr)
        return ranges.get(expr, Range()) if known is None else Range.around([known])
    parts = expr.terms() if expr.operator == "+" else (expr.lhs, expr.rhs)
    operands = (evaluate_range(part, ranges) for part in parts)
    return reduce(lambda lhs, rhs: _combine(expr.operator, lhs, rhs), operands)


def _combine(kind: str, lhs: Range, rhs: Range) -> Range:
    divisor, by = math.gcd(lhs.divisor, rhs.divisor), rhs.constant
    if kind == "+":
        ends = lhs.corners(operator.add, rhs)
    elif kind == "*":
        ends, divisor = lhs.corners(operator.mul, rhs), lhs.divisor * rhs.divisor
    elif rhs.high <= 0:
        return Range()
    elif kind != "mod":
        divide = ceildiv if kind == "ceildiv" else operator.floordiv
        ends = lhs.corners(divide, Range(max(rhs.low, 1), rhs.high))
        divisor = lhs.divisor // by if by and lhs.divisor % by == 0 else 1
    elif by and lhs.low // by == lhs.high // by:
        ends = Range(lhs.low % by, lhs.high % by)
    else:
        ends = Range(0, rhs.high - 1)
    # An end that stems from UNBOUNDED returns to it, and no other may come near it.
    low = min(ends.low, 2**64) if ends.low > -(2**128) else -UNBOUNDED
    high = max(ends.high, -(2**64)) if ends.high < 2**128 else UNBOUNDED
    return Range(low, high, divisor if divisor < 2**64 else 1)


def _evident_range(expr: AffineExpr, ranges: Ranges) -> Range:
    """As far as upstream's canonicalizer sees: not into a division that is one term of a sum."""
    if expr in ranges:
        return ranges[expr]
    if isinstance(expr, Binary) and (by := _positive_divisor(expr)):
        found = _combine(expr.operator, _evident_range(expr.lhs, ranges), Range(by, by))
        return found._replace(divisor=expr.divisor)
    try:
        flat = Flattener().flatten(expr)
    except NotFlatError:
        return Range(divisor=expr.divisor)
    found = Range.around([flat.pop(ONE, 0)])
    for term, factor in flat.items():
        scaled = _combine("*", ranges.get(term, Range()), Range(factor, factor))
        found = _combine("+", found, scaled)
    return found._replace(divisor=expr.divisor)


def simplify_by_ranges(expr: AffineExpr, ranges: Ranges | None = None) -> AffineExpr:
    """(d0 mod 4) floordiv 8 -> 0, and (d0 mod 4) mod 7 -> d0 mod 4"""
    if not isinstance(expr, Binary):
        return expr
    ranges = ranges or {}
    if expr.operator == "+":
        first, *others = (simplify_by_ranges(term, ranges) for term in expr.terms())
        return sum(others, first)
    lhs, rhs = simplify_by_ranges(expr.lhs, ranges), simplify_by_ranges(expr.rhs, ranges)
    expr = combine(expr.operator, lhs, rhs)
    if not isinstance(expr, Binary) or not (by := _positive_divisor(expr)):
        return expr
    if expr.operator != "mod":
        if (quotient := _evident_range(expr, ranges).constant) is not None:
            return Constant(quotient)
    elif (dividend := _evident_range(expr.lhs, ranges)).within(0, by - 1):
        return expr.lhs
    elif dividend.divisor % by == 0:
        return Constant(0)
    return _without_offset(expr, by, ranges)


def _without_offset(expr: Binary, by: int, ranges: Ranges) -> AffineExpr:
    """(d0 * 4 + 3) floordiv 8 -> (d0 * 4) floordiv 8, since the 3 never reaches the next 4."""
    if not isinstance(total := expr.lhs, Binary) or total.operator != "+":
        return expr
    for base, offset in (total.lhs, total.rhs), (total.rhs, total.lhs):
        if not isinstance(offset, Constant | Dim):
            continue
        step = _evident_range(base, ranges).divisor
        if evaluate_range(offset, ranges).within(0, step - 1):
            if expr.operator == "floordiv" and by % step == 0:
                return base // by
            return offset % by if expr.operator == "mod" and step % by == 0 else expr
    return expr


def deciding_results(
    results: Sequence[AffineExpr], ranges: Ranges, greatest: bool
) -> list[AffineExpr]:
    """Those that may be the greatest, or the least. One with a single value becomes a constant."""
    kept = {
        i: _evident_range(each if greatest else -each, ranges) for i, each in enumerate(results)
    }
    for position in reversed(range(len(results))):
        if any(other.low >= kept[position].high for i, other in kept.items() if i != position):
            del kept[position]
    return [
        Constant(low if greatest else -low) if low == high else results[position]
        for position, (low, high, _) in kept.items()
    ]


def _positive_divisor(expr: Binary) -> int | None:
    by = constant_of(expr.rhs)
    return by if expr.operator not in ("+", "*") and by and by > 0 else None
