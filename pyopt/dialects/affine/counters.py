"""What the bounds of an `affine.for` say about its induction variable and trip count."""

import math

from pyopt.dialects.affine.loops import For
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.ir import Value
from pyopt.ir.affine import Constant
from pyopt.ir.affine.ranges import UNBOUNDED, Range, Ranges, simplify_by_ranges


def loop_of(counter: Value) -> For | None:
    """The loop whose induction variable this is."""
    loop = counter.block.parent if counter.block and counter.owner is None else None
    return loop if isinstance(loop, For) and counter.index == 0 else None


def facts_about(applied: AffineValueMap) -> Ranges:
    """The range of each dimension or symbol whose operand is an induction variable."""
    loops = {variable: loop_of(value) for variable, value in applied.variables}
    return {
        variable: _induction_range(loop)
        for variable, loop in loops.items()
        if loop and loop.step > 0
    }


def _induction_range(loop: For) -> Range:
    low, end = loop.lower.constant, loop.upper.constant
    divisor = math.gcd(loop.step, *(each.divisor for each in loop.lower_map.results))
    last = UNBOUNDED if end is None else end - 1
    if low is not None and end is not None:
        last -= (end - 1 - low) % loop.step  # the steps may not land just below the end
    return Range(-UNBOUNDED if low is None else low, last, divisor)


def simplest(applied: AffineValueMap) -> AffineValueMap:
    """Composed, canonical, and without the divisions that loop bounds make needless."""
    applied = applied.composed().canonical()
    facts = facts_about(applied)
    return applied.with_results(simplify_by_ranges(result, facts) for result in applied.results)


def trip_counts(loop: For) -> AffineValueMap | None:
    """A map whose least result is how often the loop runs. If that is negative, it never does."""
    if len(loop.lower_map.results) != 1 or loop.step < 1:
        return None
    starts = loop.lower.with_results(loop.lower_map.results * len(loop.upper_map.results))
    spans = loop.upper.minus(starts)
    return spans.with_results(span.ceildiv(loop.step) for span in spans.results)


def trip_count_divisor(loop: For) -> int:
    """A number that divides how often the loop runs; 0 if it never does."""
    counts = trip_counts(loop)
    return math.gcd(*(count.divisor for count in counts.results)) if counts else 1


def trip_count(loop: For) -> int | None:
    """How often the loop runs, if that is a constant."""
    results = counts.results if (counts := trip_counts(loop)) else ()
    known = [result.value for result in results if isinstance(result, Constant)]
    return max(0, min(known)) if known and len(known) == len(results) else None
