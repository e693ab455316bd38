"""The range of one value, from the few ops that compute it."""

import math

from pyopt.analysis.ranges.integers import IntegerRange, fits
from pyopt.analysis.ranges.ops import (
    counter_range,
    extremum_of,
    extremum_range,
    result_range,
    width_of,
)
from pyopt.dialects import builtin
from pyopt.ir import BlockArgument, Mixed, Value
from pyopt.ir.affine.ranges import UNBOUNDED, Range
from pyopt.ir.interfaces import Counter, LoopLike
from pyopt.ir.types import i64
from pyopt.ir.types import index as index_type
from pyopt.ir.values import constant_int

_DEPTH = 5  # how many ops back to look, so that a question takes constant time
_MOST_OPERANDS = 8  # of such an op, for the same reason


def counter_of(index: Value) -> Counter | None:
    """Its bounds and step, if the index counts the iterations of a loop, as a signed number."""
    loop = index.block.parent if isinstance(index, BlockArgument) else None
    if not isinstance(loop, LoopLike) or getattr(loop, "is_unsigned", False):
        return None
    return next((counter for counter in loop.counters() if counter.variable is index), None)


def range_of(item: Mixed) -> Range:
    """What an integer, or every lane of a vector of them, lies between as a signed number."""
    return Range(item, item) if isinstance(item, int) else _integer_range(item, _DEPTH).signed


def fits_in(item: Mixed, width: int) -> bool:
    """Whether it is certain to keep its value as a signed integer of this many bits."""
    return fits(range_of(item), width, signed=True)


def _integer_range(value: Value, depth: int) -> IntegerRange:
    unknown = IntegerRange.any(width_of(value))

    def earlier(item: Mixed | None) -> IntegerRange:
        if isinstance(item, Value):
            return _integer_range(item, depth - 1)
        return unknown if item is None else IntegerRange.exactly(item, unknown.width)

    if not unknown.width or (depth <= 0 and value.constant is None):
        return unknown
    if counter := counter_of(value):
        return counter_range(earlier(counter.lower), earlier(counter.upper), True) or unknown
    op = value.owner
    if op is None or op.regions or len(op.operands) > _MOST_OPERANDS:
        return unknown
    if isinstance(op, builtin.UnrealizedConversionCast):  # halfway through a lowering
        is_of_index = (op.operand_types, op.result_types) == ((i64,), (index_type,))
        return earlier(op.operands[0]) if is_of_index else unknown
    return result_range(op, list(map(earlier, op.operands))) or unknown


def known_divisor(index: Mixed) -> int:
    """A number that divides every value of the index; 0 if that is always 0."""
    return _affine_range(index, _DEPTH).divisor


def upper_bound(index: Mixed) -> int | None:
    """A size that the index never exceeds: as upstream's, the one that takes fewest ops to find."""
    highs = (_affine_range(index, depth).high for depth in range(_DEPTH))
    return next((high for high in highs if high < UNBOUNDED), None)


def _affine_range(index: Mixed | None, depth: int) -> Range:
    """From loops and affine ops alone: a bound from a type's width is too large to allocate."""
    if index is not None and (known := constant_int(index)) is not None:
        return Range.around([known])
    if not isinstance(index, Value) or not depth:
        return Range()
    if counter := counter_of(index):
        lower, upper, step = (_affine_range(each, depth - 1) for each in counter[1:])
        high = max(lower.low, upper.high - (upper.high < UNBOUNDED))
        return Range(lower.low, high, math.gcd(lower.divisor, step.divisor))
    if formula := extremum_of(index):
        operands = [_affine_range(each, depth - 1) for each in formula.operands]
        return extremum_range(formula, operands)
    return Range()
