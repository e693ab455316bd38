"""Arithmetic. An identity is here only if it holds for signed zeros, infinities and NaN."""

import math
import operator
from collections.abc import Callable
from functools import partial

from pyopt.dialects import tosa
from pyopt.dialects.arith import float_arithmetic as ieee
from pyopt.dialects.arith.folding import evaluate, fits_signed, float_format, is_float
from pyopt.dialects.tosa.canonicalize.splats import Number, limits, splat_number, splat_of
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.types import FloatType, IntegerType, TensorType, element_type, i1
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()

_COMPARISONS: dict[type[tosa.Comparison], Callable[[Number, Number], bool]] = {
    tosa.Equal: operator.eq,
    tosa.Greater: operator.gt,
    tosa.GreaterEqual: operator.ge,
}
_ARITHMETIC = {tosa.Add: operator.add, tosa.Sub: operator.sub, tosa.Mul: operator.mul}


def _has_floats(value: Value) -> bool:
    return isinstance(element_type(value.type), FloatType)


def _unless_broadcast(op: tosa.Elementwise, value: Value) -> Value | None:
    """The input, if it is sure to have the result's shape: a `?` may turn out to be 1."""
    if value.type is not op.result.type or not isinstance(value.type, TensorType):
        return None
    others = [tosa.sizes_of(each, value.type.rank) for each in op.inputs if each is not value]
    columns = zip(value.type.shape, *others, strict=True)
    return None if any(size == DYNAMIC and {*rest} - {1} for size, *rest in columns) else value


def _shift(op: tosa.Binary) -> int | None:
    """By how many bits the result is shifted, if that is known and valid."""
    if not isinstance(op, tosa.Mul) or _has_floats(op.result):
        return 0
    shift = splat_number(op.shift)
    return shift if isinstance(shift, int) and 0 <= shift < 64 else None


def _is_neutral(op: tosa.Binary, value: Value) -> bool:
    if isinstance(op, tosa.Mul):
        return (shift := _shift(op)) is not None and splat_number(value) == 1 << shift
    if _has_floats(value):
        return is_float(value, -0.0 if isinstance(op, tosa.Add) else 0.0)
    return splat_number(value) == 0


@fold
def integer_times_zero(op: tosa.Mul) -> Folded:
    """x * 0 -> 0"""
    if _has_floats(op.result) or _shift(op) is None or 0 not in map(splat_number, op.inputs):
        return None
    return splat_of(0, op.result.type)


@fold
def neutral_operand(op: tosa.Add | tosa.Sub | tosa.Mul) -> Folded:
    """x + 0 -> x, x * 1 -> x, and so on."""
    if _is_neutral(op, op.rhs) and _unless_broadcast(op, op.lhs):
        return op.lhs
    commutes = not isinstance(op, tosa.Sub)
    return _unless_broadcast(op, op.rhs) if commutes and _is_neutral(op, op.lhs) else None


@fold
def arithmetic_on_splats(op: tosa.Add | tosa.Sub | tosa.Mul) -> Folded:
    a, b, shift = splat_number(op.lhs), splat_number(op.rhs), _shift(op)
    if a is None or b is None or shift is None:
        return None
    operation = _ARITHMETIC[type(op)]
    if _has_floats(op.result):
        compute = partial(ieee.compute, operation, float_format(op.result))
        if isinstance(op, tosa.Mul) and splat_number(op.shift) is None:
            return None
        return evaluate(op, lambda lhs, rhs, *_: compute(lhs, rhs))
    exact = (operation(a, b) + (1 << shift >> 1)) >> shift
    return splat_of(exact, op.result.type) if not shift or fits_signed(exact, 32) else None


@fold
def known_quotient(op: tosa.IntDiv) -> Folded:
    """0 / x -> 0, x / 1 -> x, and two splats. As upstream, only without broadcasting."""
    if op.lhs.type is not op.rhs.type:
        return None
    a, b = splat_number(op.lhs), splat_number(op.rhs)
    if a == 0:
        return splat_of(0, op.result.type)
    if b == 1:
        return op.lhs
    if not isinstance(a, int) or not isinstance(b, int) or not b:
        return None
    return splat_of(abs(a) // abs(b) * (-1 if a * b < 0 else 1), op.result.type)


@fold
def integer_equals_itself(op: tosa.Equal) -> Folded:
    return splat_of(1, op.result.type) if op.lhs is op.rhs and not _has_floats(op.lhs) else None


@fold
def compare_splats(op: tosa.Comparison) -> Folded:
    a, b = splat_number(op.lhs), splat_number(op.rhs)
    is_defined = isinstance(op, tosa.Equal) or element_type(op.lhs.type) is not i1
    if a is None or b is None or not is_defined:
        return None
    return splat_of(_COMPARISONS[type(op)](a, b), op.result.type)


@fold
def reciprocal_of_splat(op: tosa.Reciprocal) -> Folded:
    if splat_number(op.input) is None or not _has_floats(op.input):
        return None
    format = float_format(op.input)
    return evaluate(op, partial(ieee.compute, ieee.divide, format, format.encode(1)))


@fold
def cast_to_same_type(op: tosa.Cast) -> Folded:
    return op.input if op.input.type is op.result.type else None


@fold
def cast_splat(op: tosa.Cast) -> Folded:
    """To `i1` it asks for "not 0". A float becomes the nearest integer that the type has."""
    if (number := splat_number(op.input)) is None:
        return None
    element = element_type(op.result.type)
    if element is i1:
        number = number != 0
    elif _has_floats(op.input) and isinstance(element, IntegerType):
        least, most = limits(element)
        number = 0 if ieee.is_nan(number) else round(min(max(number, least), most))
    return splat_of(number, op.result.type)


@fold
def absolute_twice(op: tosa.Abs) -> Folded:
    """abs(abs(x)) -> abs(x)"""
    return op.input if op.input.defined_by(tosa.Abs) else None


@fold
def negate_float_twice(op: tosa.Negate) -> Folded:
    """--x -> x. The least integer would not come back, since its negation saturates."""
    inner = op.input.defined_by(tosa.Negate)
    if not inner or not _has_floats(op.input):
        return None
    zero_points = map(splat_number, (*op.operands[1:], *inner.operands[1:]))
    return inner.input if all(each == 0 for each in zero_points) else None


@fold
def known_choice(op: tosa.Select) -> Folded:
    """select(c, x, x) -> x, select(true, x, y) -> x"""
    condition = True if op.on_true is op.on_false else splat_number(op.condition)
    if condition is None:
        return None
    return _unless_broadcast(op, op.on_true if condition else op.on_false)


@patterns.add
def select_by_negation(op: tosa.Select, rewriter: Rewriter) -> None:
    """select(not c, x, y) -> select(c, y, x)"""
    condition = producer(op.condition, tosa.LogicalNot).input
    rewriter.update(op, condition=condition, on_true=op.on_false, on_false=op.on_true)


@patterns.add
def clamp_to_whole_range(op: tosa.Clamp, rewriter: Rewriter) -> Replacement:
    """clamp(x, -inf, inf) -> x"""
    element = element_type(op.input.type)
    if (op.min_val.value, op.max_val.value) != limits(element):
        raise Decline("some numbers lie outside its range")
    if op.nan_mode == "IGNORE" and _has_floats(op.input):
        raise Decline("it replaces NaN")
    if op.input.type is not op.result.type:
        raise Decline("it changes the type")
    return op.input


@patterns.add
def merge_clamps(op: tosa.Clamp, rewriter: Rewriter) -> Replacement:
    """clamp(clamp(x, a, b), c, d) -> clamp(x, max(a, c), min(b, d))"""
    inner = producer(op.input, tosa.Clamp)
    if op.nan_mode == "IGNORE" and inner.nan_mode == "PROPAGATE":
        raise Decline("only the second replaces NaN")
    if op.min_val.value >= inner.max_val.value or inner.min_val.value >= op.max_val.value:
        raise Decline("the ranges do not overlap")
    low = max(op.min_val, inner.min_val, key=_order)
    high = min(op.max_val, inner.max_val, key=_order)
    return tosa.Clamp.create(inner.input, low, high, op.result.type, nan_mode=inner.nan_mode)


def _order(bound: IntegerAttr | FloatAttr) -> tuple[float, float]:
    """With -0.0 below 0.0."""
    return bound.value, math.copysign(1, bound.value)
