"""Arithmetic in fixed point, and tables."""

from pyopt.dialects.arith.families import INTEGER_LIKE
from pyopt.dialects.tosa.families import ROUNDING_MODE, HasModes, Operator, mode_kind
from pyopt.dialects.tosa.types import (
    MULTIPLIERS,
    NUMBERS,
    SHIFTS,
    ZERO_POINT,
    integer_among,
    tensor_of_rank,
)
from pyopt.ir import Effect
from pyopt.ir.constraints import BOOL
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import elementwise
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import i8

_ROUNDING = mode_kind(ROUNDING_MODE, "rounding modes")


class ApplyScale(HasModes, name="tosa.apply_scale"):
    """`value * multiplier >> shift` with rounding, on scalars or elementwise."""

    effects = Effect.NONE
    traits = (by_default(result=lambda value: value), elementwise)

    value = Operand(INTEGER_LIKE)
    multiplier = Operand(INTEGER_LIKE)
    shift = Operand(integer_among(i8).like("signless-integer-8-bit-like"))
    rounding_mode = Property(_ROUNDING)
    result = Result(INTEGER_LIKE)


class Rescale(HasModes, Operator, name="tosa.rescale"):
    """Changes the scale, zero point and type of quantized numbers."""

    input = Operand(NUMBERS)
    multiplier = Operand(MULTIPLIERS)
    shift = Operand(SHIFTS)
    input_zp = Operand(ZERO_POINT)
    output_zp = Operand(ZERO_POINT)
    scale32 = Property(BOOL)
    rounding_mode = Property(_ROUNDING)
    per_channel = Property(BOOL)
    input_unsigned = Property(BOOL)
    output_unsigned = Property(BOOL)
    result = Result(NUMBERS)


class Table(Operator, name="tosa.table"):
    """Looks each integer up in a table, interpolating for `i16`."""

    input = Operand(NUMBERS)
    table = Operand(tensor_of_rank(1))
    result = Result(NUMBERS)
