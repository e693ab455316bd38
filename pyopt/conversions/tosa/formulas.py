"""What each elementwise operator does to one element."""

import operator
from collections.abc import Callable
from functools import partial

from pyopt.conversions.tosa.emission import limits, number, saturated, signless, width_of
from pyopt.conversions.tosa.fixed_point import scaled
from pyopt.conversions.tosa.guards import is_float, is_unsigned, require_numbers
from pyopt.dialects import arith, math, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Operation, Type
from pyopt.ir.types import FloatType, IntegerType, element_type, f32, i1, i8, i16, i32, i64
from pyopt.rewrite import Decline

Formula = Callable[..., Scalar]


def _sigmoid(x: Scalar) -> Scalar:
    one = x.like(1)
    return one / ((-x).exp() + one)


_ON_FLOATS: dict[type[Operation], Formula] = {
    tosa.Ceil: lambda x: x.apply(math.Ceil),
    tosa.Floor: Scalar.floor,
    tosa.Exp: Scalar.exp,
    tosa.Log: Scalar.log,
    tosa.Reciprocal: lambda x: 1 / x,
    tosa.Rsqrt: lambda x: x.apply(math.Rsqrt),
    tosa.Sin: Scalar.sin,
    tosa.Cos: Scalar.cos,
    tosa.Tanh: Scalar.tanh,
    tosa.Sigmoid: _sigmoid,
    tosa.Erf: lambda x: x.apply(math.Erf),
    tosa.Pow: operator.pow,
    tosa.Abs: abs,
    tosa.Negate: lambda x, *zero_points: -x,
    tosa.Mul: lambda x, y, *shift: x * y,
}
_ON_INTEGERS: dict[type[Operation], Formula] = {
    tosa.Abs: lambda x: x if x.is_unsigned else x.max(-x),
    tosa.Clz: lambda x: x.apply(math.CountLeadingZeros),
    tosa.IntDiv: operator.truediv,
    tosa.BitwiseNot: operator.invert,
    tosa.BitwiseAnd: operator.and_,
    tosa.BitwiseOr: operator.or_,
    tosa.BitwiseXor: operator.xor,
    tosa.LogicalNot: operator.invert,
    tosa.LogicalAnd: operator.and_,
    tosa.LogicalOr: operator.or_,
    tosa.LogicalXor: operator.xor,
    tosa.LogicalLeftShift: operator.lshift,
    tosa.LogicalRightShift: lambda x, count: x.unsigned >> count,
}
_ON_EITHER: dict[type[Operation], Formula] = {
    tosa.Add: operator.add,
    tosa.Sub: operator.sub,
    tosa.Equal: operator.eq,
    tosa.Greater: operator.gt,
    tosa.GreaterEqual: operator.ge,
    tosa.Select: Scalar.select,
}


def formula_of(op: tosa.Elementwise) -> Formula:
    """It takes an element of each input, and then any shift or zero points that are not known."""
    require_numbers(*op.inputs, op.result)
    floats, element = is_float(op.inputs[-1]), signless(element_type(op.result.type))
    if formula := (_ON_EITHER | (_ON_FLOATS if floats else _ON_INTEGERS)).get(type(op)):
        return formula
    match op:
        case tosa.Maximum() | tosa.Minimum():
            return extremum(op, Scalar.max if isinstance(op, tosa.Maximum) else Scalar.min)
        case tosa.Clamp():
            return partial(_clamp, op)
        case tosa.Cast():
            return partial(_cast, element, is_unsigned(op.result.type))
        case tosa.Negate():
            return partial(_negate, op)
        case tosa.Mul():
            shift = tosa.constant_integers(op.shift)
            if shift != (0,) and width_of(element) > i32.width:
                raise Decline("only a product of 32 bits can be shifted")
            return partial(_multiply, element, shift[0] if shift else None)
        case tosa.ArithmeticRightShift() if not floats:
            return _shift_and_round if op.round else operator.rshift
    raise Decline(f"it has no meaning on '{element_type(op.inputs[-1].type)}'")


def ignores_nan(op: tosa.HasNanMode) -> bool:
    return op.nan_mode == "IGNORE" and is_float(op.operands[0])


def extremum(op: tosa.HasNanMode, choose: Formula) -> Formula:
    def ignoring_nan(x: Scalar, y: Scalar) -> Scalar:
        chosen, x_is_nan, y_is_nan = choose(x, y), x.is_nan(), y.is_nan()
        return y_is_nan.select(x, x_is_nan.select(y, chosen))

    return ignoring_nan if ignores_nan(op) else choose


def _clamp(op: tosa.Clamp, x: Scalar) -> Scalar:
    low, high = x.like(op.min_val.value), x.like(op.max_val.value)
    if not is_float(x.value):
        return saturated(x, low, high)
    clamped = x.clamp(low, high)
    return x.is_nan().select(low, clamped) if ignores_nan(op) else clamped


def _negate(op: tosa.Negate, x: Scalar, *zero_points: Scalar) -> Scalar:
    """`input_zp + output_zp - x`, in a type where that cannot overflow."""
    low, high = limits(x.type, x.is_unsigned)
    if zero_points:
        offset = zero_points[0].cast(i64) + zero_points[1].cast(i64)
    else:
        known = sum(sum(tosa.constant_integers(each) or ()) for each in op.operands[1:])
        fitting = (type for type in (i16, i32) if high + abs(known) < limits(type)[1])
        offset = number(x.builder, known, next(fitting, i64))
    return saturated(offset.signed - x.cast(offset.type).signed, low, high).cast(x.type)


def _multiply(element: Type, shift: int | None, x: Scalar, y: Scalar, *given: Scalar) -> Scalar:
    if shift == 0:
        return x.cast(element) * y.cast(element)
    count = given[0] if shift is None else number(x.builder, shift, i8)
    return scaled(x.cast(i32), y.cast(i32), count).cast(element)


def _shift_and_round(x: Scalar, count: Scalar) -> Scalar:
    """Adds the last bit that was shifted out."""
    shifted, one, zero, false, true = x >> count, x.like(1), x.like(0), x.like(0, i1), x.like(1, i1)
    has_lost_bits = count > zero
    last = (x >> (count - one)).cast(i1) & true
    return shifted + has_lost_bits.select(last, false).cast(x.type)


def _cast(element: Type, unsigned: bool, x: Scalar) -> Scalar:
    if element is i1 and x.type is not i1:
        return x != 0
    if isinstance(x.type, FloatType) and isinstance(element, IntegerType):
        # The formats of a byte or less cannot hold the limits, and some have no infinity.
        return _to_integer(x.cast(f32) if x.type.width <= i8.width else x, element, unsigned)
    return x.cast(element)


def _to_integer(x: Scalar, element: IntegerType, unsigned: bool) -> Scalar:
    """Rounds to the nearest, and saturates."""
    assert isinstance(x.type, FloatType)
    format, (low, high) = x.type.format, limits(element, unsigned)
    x, kind = x.apply(math.RoundEven), arith.FPToUI if unsigned else arith.FPToSI
    if format.largest < -low:  # only the infinities are out of range
        whole, infinities = x.convert(kind, element), [x.like(n) for n in limits(x.type)[::-1]]
        is_above, is_below = (x.compare("ueq", each) for each in infinities)
        least, greatest = whole.like(low), whole.like(high)
        return is_below.select(least, is_above.select(greatest, whole))
    if high < 2 << format.fraction_bits:  # both limits are floats
        return x.clamp(x.like(low), x.like(high)).convert(kind, element)
    least, beyond, greatest = x.like(low), x.like(high + 1), x.like(high, element)
    whole = x.max(least).convert(kind, element)
    return x.compare("uge", beyond).select(greatest, whole)
