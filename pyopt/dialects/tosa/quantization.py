"""Arithmetic in fixed point, and tables."""

from pyopt.dialects.arith.families import INTEGER_LIKE
from pyopt.dialects.tosa.checks import check_same_sizes, check_zero_point
from pyopt.dialects.tosa.families import ROUNDING_MODE, HasModes, Operator, mode_kind
from pyopt.dialects.tosa.shapes import known_shape, sizes_of
from pyopt.dialects.tosa.types import (
    MULTIPLIERS,
    NUMBERS,
    SHIFTS,
    ZERO_POINT,
    integer_among,
    stored_element,
    tensor_of_rank,
)
from pyopt.ir import Effect
from pyopt.ir.attribute_kinds import BOOL
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.traits import elementwise
from pyopt.ir.type_rules import by_default
from pyopt.ir.types import IntegerType, i8, i16, i32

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

    checked_axes = None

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

    def verify_operands(self) -> None:
        for what, value, zero_point, unsigned in (
            ("input", self.input, self.input_zp, self.input_unsigned),
            ("output", self.result, self.output_zp, self.output_unsigned),
        ):
            if not isinstance(element := stored_element(value), IntegerType):
                raise self.error(f"expect {what} to have integer element type, got '{element}'")
            check_zero_point(self, what, value, zero_point, unsigned=unsigned)
        wanted, found = i32 if self.scale32 else i16, stored_element(self.multiplier)
        if found is not wanted:
            raise self.error(
                f"expect {wanted} element type for multiplier for "
                f"scale32={str(self.scale32).lower()}, got '{found}'"
            )
        if (shape := known_shape(self.input)) is None:
            return
        if self.per_channel and not shape:
            raise self.error("requires input to be at least rank 1 when per_channel is true")
        counts = (*sizes_of(self.multiplier, 1), *sizes_of(self.shift, 1))
        check_same_sizes(
            self, "multiplier and shift", shape[-1] if self.per_channel else 1, *counts
        )


class Table(Operator, name="tosa.table"):
    """Looks each integer up in a table, interpolating for `i16`."""

    input = Operand(NUMBERS)
    table = Operand(tensor_of_rank(1))
    result = Result(NUMBERS)
