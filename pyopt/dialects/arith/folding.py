"""What folds share: recognizing constants, and computing on them element by element."""

from collections.abc import Callable, Sequence
from itertools import repeat

from pyopt.dialects.arith.arithmetic import XOrI
from pyopt.dialects.ub import POISON
from pyopt.ir import Attribute, Operation, Type, Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.elements import DenseElementsAttr, scalar_type
from pyopt.ir.floats import FloatFormat
from pyopt.ir.types import (
    FloatType,
    NumberType,
    RankedType,
    ShapedType,
    element_type,
    to_signed,
    to_unsigned,
)

Evaluator = Callable[..., int | None]
"""From a number for each operand to the result's, or None to leave the op. A float is its bits."""

_Numeric = IntegerAttr | FloatAttr | DenseElementsAttr


def number_type(value: Value) -> NumberType:
    return scalar_type(element_type(value.type))


def float_format(value: Value) -> FloatFormat:
    type = number_type(value)
    assert isinstance(type, FloatType)
    return type.format


def uniform(value: Value) -> Attribute | None:
    """The value if it is a scalar constant, or its one element if it is a splat."""
    constant = value.constant
    if isinstance(constant, DenseElementsAttr):
        return constant.element() if constant.is_splat else None
    return constant


def is_integer(value: Value, number: int) -> bool:
    """Whether every element has the bits of this number, so -1 is all ones in any type."""
    found = uniform(value)
    return isinstance(found, IntegerAttr) and found.value == found.type.wrap(number)


def is_float(value: Value, number: float) -> bool:
    """Whether every element is this number. Zeros differ by sign, and NaN matches any NaN."""
    found = uniform(value)
    if not isinstance(found, FloatAttr):
        return False
    exact = found.type.format.exact(found.bits)
    return exact.hex() == number.hex() if isinstance(exact, float) else exact == number


def filled(number: int, type: Type) -> Attribute | None:
    """The constant that is this integer throughout. A type of unknown shape has none."""
    return _constant([number], type)


def evaluate(op: Operation, function: Evaluator, type: Type | None = None) -> Attribute | None:
    """The constant that the op gives, if all operands are constants or any is poison.

    It has the type of the op's result, unless `type` says otherwise.
    """
    constants = [operand.constant for operand in op.operands]
    if POISON in constants:
        return POISON
    if not all(isinstance(constant, _Numeric) for constant in constants):
        return None
    columns = list(map(_numbers, constants))  # a scalar or a splat has just one
    if any(len(column) != 1 for column in columns):
        stretched = [repeat(column[0]) if len(column) == 1 else column for column in columns]
        results = list(map(function, *stretched))
    else:
        results = [function(*(column[0] for column in columns))]
    known = [result for result in results if result is not None]
    return _constant(known, type or op.result.type) if len(known) == len(results) else None


def unless_poison(result: Attribute | None) -> Attribute | None:
    """For the few ops through which upstream does not pass poison."""
    return None if result is POISON else result


def signed(function: Evaluator) -> Evaluator:
    """Wraps `function(width, *numbers)`, so that it sees each number as signed."""
    return lambda width, *numbers: function(width, *[to_signed(n, width) for n in numbers])


def unsigned(function: Evaluator) -> Evaluator:
    return lambda width, *numbers: function(width, *[to_unsigned(n, width) for n in numbers])


def evaluate_integers(
    op: Operation, function: Evaluator, type: Type | None = None
) -> Attribute | None:
    """As `evaluate`, for a function that is `signed` or `unsigned`."""
    if not any(operand.constant for operand in op.operands):
        return None
    width = number_type(op.operands[0]).width
    return evaluate(op, lambda *numbers: function(width, *numbers), type)


def fits_signed(number: int, width: int) -> bool:
    return to_signed(number, width) == number


def fits_unsigned(number: int, width: int) -> bool:
    return to_unsigned(number, width) == number


def other_operand(op: Operation | None, value: Value) -> Value | None:
    """If the value is one of a binary op's operands, the other one."""
    if op is None or value not in op.operands:
        return None
    return op.operands[0] if op.operands[1] is value else op.operands[1]


def as_complement(value: Value) -> XOrI | None:
    """The defining op, if it flips every bit of its left operand."""
    xor = value.defined_by(XOrI)
    return xor if xor and is_integer(xor.rhs, -1) else None


def _numbers(constant: Attribute | None) -> Sequence[int]:
    if isinstance(constant, IntegerAttr):
        return [constant.value]
    if isinstance(constant, FloatAttr):
        return [constant.bits]
    assert isinstance(constant, DenseElementsAttr)
    return constant.numbers()


def _constant(numbers: Sequence[int], type: Type) -> Attribute | None:
    if isinstance(type, RankedType) and type.is_static:
        return DenseElementsAttr.from_numbers(type, numbers)
    if isinstance(type, ShapedType):
        return None
    scalar = scalar_type(type)
    if isinstance(scalar, FloatType):
        return FloatAttr(to_unsigned(numbers[0], scalar.width), scalar)
    return IntegerAttr.of(numbers[0], scalar)
