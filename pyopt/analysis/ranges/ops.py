"""The range of an op's result, from those of its operands. A vector has one for all its lanes."""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from pyopt.analysis.ranges import integers
from pyopt.analysis.ranges.integers import IntegerRange, limits
from pyopt.dialects import arith, index, shaped
from pyopt.dialects.index.counterparts import COUNTERPARTS
from pyopt.ir import DYNAMIC, Operation, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.affine.ranges import Range, evaluate_range
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.interfaces.bounds import Extremum, result_formula
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import IntegerOrIndexType, element_type, shape_of
from pyopt.ir.types import index as index_type

_BINARY: dict[type[Operation], Callable[..., IntegerRange]] = {
    arith.AddI: partial(integers.wrapping, operator.add),
    arith.SubI: partial(integers.wrapping, operator.sub),
    arith.MulI: partial(integers.wrapping, operator.mul),
    arith.DivSI: partial(integers.quotient, integers.truncated_quotient, True),
    arith.DivUI: partial(integers.quotient, operator.floordiv, False),
    arith.FloorDivSI: partial(integers.quotient, operator.floordiv, True),
    arith.CeilDivSI: partial(integers.quotient, ceildiv, True),
    arith.CeilDivUI: partial(integers.quotient, ceildiv, False),
    arith.RemSI: partial(integers.remainder, True),
    arith.RemUI: partial(integers.remainder, False),
    arith.MaxSI: partial(integers.monotonic, max, True),
    arith.MaxUI: partial(integers.monotonic, max, False),
    arith.MinSI: partial(integers.monotonic, min, True),
    arith.MinUI: partial(integers.monotonic, min, False),
    arith.AndI: partial(integers.bitwise, operator.and_),
    arith.OrI: partial(integers.bitwise, operator.or_),
    arith.XOrI: partial(integers.bitwise, operator.xor),
    arith.ShLI: integers.shift_left,
    arith.ShRSI: partial(integers.shift_right, True),
    arith.ShRUI: partial(integers.shift_right, False),
}
# How many leading operands give these ops their lanes. By name, so that vector need not be loaded.
_LANE_SOURCES = {
    "vector.broadcast": 1, "vector.extract": 1, "vector.insert": 2,
    "vector.shape_cast": 1, "vector.transpose": 1,
}  # fmt: skip
_LEAST_INDEX_WIDTH = 32


def width_of(value: Value) -> int:
    """0 for what holds no integers."""
    element = element_type(value.type)
    return element.width if isinstance(element, IntegerOrIndexType) else 0


def extremum_of(value: Value) -> Extremum | None:
    return result_formula.ask(value.owner) if value.owner else None


def extremum_range(formula: Extremum, operands: Sequence[Range]) -> Range:
    kind, map, _ = formula
    names = [*(Dim(i) for i in range(map.num_dims)), *(Symbol(i) for i in range(map.num_symbols))]
    ranges = dict(zip(names, operands, strict=True))
    results = [evaluate_range(result, ranges) for result in map.results] or [Range()]
    lows, highs, _ = zip(*results, strict=True)
    pick = min if kind == "min" else max
    return Range(pick(lows), pick(highs), reduce(Range.union, results).divisor)


def result_range(op: Operation, operands: Sequence[IntegerRange]) -> IntegerRange | None:
    """None if the op tells nothing."""
    if len(op.results) != 1 or not (width := width_of(op.result)):
        return None
    match op:
        case arith.Wrapping():
            return _BINARY[type(op)](*operands, op.overflow.words)
        case _ if type(op) in _BINARY:
            return _BINARY[type(op)](*operands)
        case arith.CmpI():
            return integers.comparison(op.predicate, *operands)
        case arith.Select():
            condition, if_true, if_false = operands
            if condition.constant is None:
                return if_true.union(if_false)
            return if_true if condition.constant else if_false
        case arith.Extension() | arith.TruncI() | arith.IndexConversion():
            return operands[0].resized(width, not isinstance(op, arith.ExtUI | arith.IndexCastUI))
        case shaped.Dim():
            first, last, _ = operands[1].signed
            sizes = shape_of(op.source.type)[max(first, 0) : max(last + 1, 0)] or [DYNAMIC]
            dynamic = Range(0, limits(width, True).high)
            ranges = (dynamic if size == DYNAMIC else Range(size, size) for size in sizes)
            return IntegerRange.of(reduce(Range.union, ranges), width)
    if op.constant_value is not None:
        return _constant_range(op.constant_value, width)
    if op.dialect == "index":
        return _index_range(op, operands, width)
    if op.name in _LANE_SOURCES:
        return reduce(IntegerRange.union, operands[: _LANE_SOURCES[op.name]])
    if op.name == "vector.step" and not getattr(op.result.type, "scalable", ()):
        return IntegerRange.of(Range(0, shape_of(op.result.type)[0] - 1), width)
    if formula := extremum_of(op.result):
        exact = extremum_range(formula, [each.signed for each in operands])
        return IntegerRange.of(exact.clamped(limits(width, True)), width)
    return None


def _constant_range(constant: Any, width: int) -> IntegerRange | None:
    if isinstance(constant, IntegerAttr):
        return IntegerRange.exactly(constant.value, width)
    if isinstance(constant, DenseElementsAttr) and (numbers := set(constant.numbers())):
        return reduce(IntegerRange.union, (IntegerRange.exactly(each, width) for each in numbers))
    return None


def _index_range(
    op: Operation, operands: Sequence[IntegerRange], width: int
) -> IntegerRange | None:
    """The index dialect does not know its width, so a range must hold for 32 bits and for 64."""
    narrowed = [
        each.resized(_LEAST_INDEX_WIDTH, not isinstance(op, index.CastU)) for each in operands
    ]
    match op:
        case index.SizeOf():
            return IntegerRange.of(Range(_LEAST_INDEX_WIDTH, width), width)
        case index.Cmp():
            wide = integers.comparison(op.predicate, *operands)
            narrow = integers.comparison(op.predicate, *narrowed)
            return wide.union(narrow)
        case index.CastS() | index.CastU():
            wide = operands[0].resized(width, isinstance(op, index.CastS))
            return wide.union(narrowed[0]) if op.result.type is index_type else wide
        case index.Binary():
            kind = COUNTERPARTS[type(op)]
            wide, narrow = _BINARY[kind](*operands), _BINARY[kind](*narrowed)
            low_half = wide.resized(_LEAST_INDEX_WIDTH, True)
            readings = (True, False) if issubclass(kind, arith.Wrapping) else ("si" in kind.name,)
            agree = all(low_half.read(signed) == narrow.read(signed) for signed in readings)
            return wide if agree else wide.union(narrow)
    return None


def counter_range(lower: IntegerRange, upper: IntegerRange, signed: bool) -> IntegerRange | None:
    """That of a loop's induction variable. None if the loop never runs."""
    ends = Range(lower.read(signed).low, upper.read(signed).high - 1)
    return IntegerRange.of(ends, lower.width, signed) if ends.low <= ends.high else None
