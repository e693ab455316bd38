"""How often a loop runs."""

from pyopt.dialects import arith
from pyopt.ir import Mixed, Value
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import IntegerType, to_signed, to_unsigned
from pyopt.ir.values import constant_int


def trip_count(lower: Mixed, upper: Mixed, step: Mixed, is_unsigned: bool = False) -> int | None:
    """The number of iterations, if it is known. A step below 1 is undefined: it gives 0."""
    distance, stride = _distance(lower, upper, is_unsigned), _number(step, is_unsigned)
    if stride == 0 or (distance is not None and distance <= 0):
        return 0
    if distance is None or stride is None:
        return None
    return max(0, ceildiv(distance, stride))


def _distance(lower: Mixed, upper: Mixed, is_unsigned: bool) -> int | None:
    if lower is upper:
        return 0
    start, stop = _number(lower, is_unsigned), _number(upper, is_unsigned)
    if start is not None and stop is not None:
        return stop - start
    total = upper.defined_by(arith.AddI) if isinstance(upper, Value) else None
    if total and total.lhs is lower and ("nuw" if is_unsigned else "nsw") in total.overflow.words:
        return _number(total.rhs, is_unsigned)
    return None


def _number(item: Mixed, is_unsigned: bool) -> int | None:
    if (number := constant_int(item)) is None:
        return None
    type = item.type if isinstance(item, Value) else None
    width = type.width if isinstance(type, IntegerType) else 64
    return (to_unsigned if is_unsigned else to_signed)(number, width)
