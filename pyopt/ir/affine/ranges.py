"""The range of an expression, and the divisions and bounds that this makes needless."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyopt.ir.affine.expr import AffineExpr, Binary, Constant, Dim, combine, constant_of
from pyopt.ir.affine.flatten import ONE, Flattener, NotFlatError


class Known(NamedTuple):
    """The least and the greatest value, where there is one, and a number that divides all."""

    low: int | None = None
    high: int | None = None
    divisor: int = 1

    def lies_below(self, limit: int) -> bool:
        """Whether it is a remainder of a division by `limit`."""
        return (
            self.low is not None and self.high is not None and self.low >= 0 and self.high < limit
        )


Facts = Mapping[AffineExpr, Known]
"""What is known of some dimensions and symbols."""


def simplify_by_ranges(expr: AffineExpr, facts: Facts | None = None) -> AffineExpr:
    """(d0 mod 4) floordiv 8 -> 0, and (d0 mod 4) mod 7 -> d0 mod 4"""
    if not isinstance(expr, Binary):
        return expr
    facts = facts or {}
    if expr.operator == "+":
        first, *others = (simplify_by_ranges(term, facts) for term in expr.terms())
        return sum(others, first)
    expr = combine(
        expr.operator, *(simplify_by_ranges(side, facts) for side in (expr.lhs, expr.rhs))
    )
    if not isinstance(expr, Binary) or not (by := _positive_divisor(expr)):
        return expr
    dividend, whole = range_of(expr.lhs, facts), range_of(expr, facts)
    if expr.operator == "mod" and dividend.lies_below(by):
        return expr.lhs
    if expr.operator != "mod" and whole.low is not None and whole.low == whole.high:
        return Constant(whole.low)
    if expr.operator == "mod" and dividend.divisor % by == 0:
        return Constant(0)
    return _without_offset(expr, by, facts)


def _without_offset(expr: Binary, by: int, facts: Facts) -> AffineExpr:
    """A small offset cannot carry a multiple of `step` past another."""
    if not isinstance(total := expr.lhs, Binary) or total.operator != "+":
        return expr
    for base, offset in (total.lhs, total.rhs), (total.rhs, total.lhs):
        step = range_of(base, facts).divisor
        if isinstance(offset, Constant | Dim) and range_of(offset, facts).lies_below(step):
            if expr.operator == "floordiv" and by % step == 0:
                return base // by
            return offset % by if expr.operator == "mod" and step % by == 0 else expr
    return expr


def deciding_results(
    results: Sequence[AffineExpr], facts: Facts, greatest: bool
) -> list[AffineExpr]:
    """Those that may be the greatest, or the least. One with a single value becomes a constant."""
    ranges = [range_of(result if greatest else -result, facts) for result in results]
    kept = dict(enumerate(ranges))
    for position, (_, high, _) in reversed(list(enumerate(ranges))):
        lows = [other.low for i, other in kept.items() if i != position and other.low is not None]
        if high is not None and lows and max(lows) >= high:
            del kept[position]
    return [
        Constant(low if greatest else -low)
        if low is not None and low == high
        else results[position]
        for position, (low, high, _) in kept.items()
    ]


def range_of(expr: AffineExpr, facts: Facts) -> Known:
    if expr in facts:
        return facts[expr]
    if not isinstance(expr, Binary) or not (by := _positive_divisor(expr)):
        return Known(*_linear_range(expr, facts), expr.divisor)
    low, high, _ = range_of(expr.lhs, facts)
    if expr.operator == "mod" and (low is None or high is None or low // by != high // by):
        return Known(0, by - 1, expr.divisor)
    low, high = (
        None if end is None else Binary(expr.operator, Constant(end), expr.rhs).evaluate(())
        for end in (low, high)
    )
    return Known(low, high, expr.divisor)


def _linear_range(expr: AffineExpr, facts: Facts) -> tuple[int | None, int | None]:
    try:
        flat = Flattener().flatten(expr)
    except NotFlatError:
        return None, None
    low: int | None = flat.pop(ONE, 0)
    high = low
    for term, factor in flat.items():
        least, most = facts.get(term, Known())[:2][:: 1 if factor > 0 else -1]
        low = None if low is None or least is None else low + least * factor
        high = None if high is None or most is None else high + most * factor
    return low, high


def _positive_divisor(expr: Binary) -> int | None:
    by = constant_of(expr.rhs)
    return by if expr.operator not in ("+", "*") and by and by > 0 else None
