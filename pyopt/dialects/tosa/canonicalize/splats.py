"""Constants that are one number throughout. Upstream computes on no others."""

import math

from pyopt.dialects.arith import float_arithmetic as ieee
from pyopt.ir import Attribute, Type, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import FloatType, IntegerType, TensorType

Number = int | ieee.Number


def dense_constant(value: Value) -> DenseElementsAttr | None:
    """None for a quantized type, whose attribute holds only the stored integers."""
    found = value.constant
    return found if isinstance(found, DenseElementsAttr) and found.type is value.type else None


def splat_number(value: Value) -> Number | None:
    if not (found := dense_constant(value)) or not found.is_splat:
        return None
    [bits], element = found.numbers(), found.type.element
    return ieee.number(element.format, bits) if isinstance(element, FloatType) else bits


def splat_of(number: Number, type: Type) -> Attribute | None:
    """An integer wraps, and a float is rounded. A type of unknown shape has no constant."""
    if not isinstance(type, TensorType) or not type.is_static:
        return None
    match type.element:
        case FloatType(format=format) if (bits := ieee.rounded(format, number)) is not None:
            return DenseElementsAttr.from_numbers(type, [bits])
        case IntegerType():
            return DenseElementsAttr.from_numbers(type, [int(number)])
    return None


def limits(element: Type) -> tuple[float, float]:
    """The least and the greatest value."""
    if not isinstance(element, IntegerType):
        return -math.inf, math.inf
    least = element.wrap(1 << element.width - 1)
    return (least, ~least) if least < 0 else (0, element.wrap(-1))
