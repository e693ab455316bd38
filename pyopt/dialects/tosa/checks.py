"""The checks that several of tosa's verifiers make."""

from collections.abc import Iterable

from pyopt.dialects.tosa.shapes import constant_integers, known_shape, sizes_agree
from pyopt.dialects.tosa.types import have_equal_widths, stored_element
from pyopt.ir import Operation, Value
from pyopt.ir.types import FloatType, IntegerType, to_unsigned


def check_same_elements(op: Operation, first: Value, *others: Value) -> None:
    for other in others:
        if (a := stored_element(first)) is not (b := stored_element(other)):
            raise op.error(
                f"expect input and output to have same element type, got '{a}' and '{b}'"
            )


def check_same_ranks(op: Operation, *values: Value) -> None:
    if len({len(shape) for shape in map(known_shape, values) if shape is not None}) > 1:
        raise op.error("operands and results don't have matching ranks")


def check_same_sizes(op: Operation, what: str, *sizes: int) -> None:
    if not sizes_agree(*sizes):
        raise op.error(f"requires one size for {what}, got {' and '.join(map(str, _known(sizes)))}")


def _known(sizes: Iterable[int]) -> list[int]:
    return sorted({size for size in sizes if size >= 0})


def check_at_least(op: Operation, least: int, what: str, numbers: Iterable[int]) -> None:
    if any(number < least for number in numbers):
        listed = ", ".join(map(str, numbers))
        raise op.error(f"expect all {what} values to be >= {least}, got {listed}")


def check_axis(op: Operation, axis: int, value: Value) -> None:
    shape = known_shape(value)
    if axis < 0 or (shape is not None and axis >= len(shape)):
        raise op.error("specified axis is outside the rank of the tensor")


def check_length(op: Operation, what: str, length: int, value: Value, each: int = 1) -> None:
    """A list has `each` numbers for every axis of the value."""
    if (shape := known_shape(value)) is not None and length != each * len(shape):
        raise op.error(f"expected {what} to have {each * len(shape)} values, got {length}")


def check_zero_point(
    op: Operation, what: str, value: Value, zero_point: Value, *, unsigned: bool | None = None
) -> None:
    """It is 0, unless the numbers have 8 bits, or it is the middle of an unsigned 16.

    An op that says whether they are `unsigned` pays no heed to the signs of the types.
    """
    element, found = stored_element(value), stored_element(zero_point)
    if element is not found and (unsigned is None or not have_equal_widths(element, found)):
        raise op.error(
            f"expect both {what} and its zero point are the same element type, "
            f"got '{element}' and '{found}'"
        )
    [number, *_] = constant_integers(zero_point) or (0,)
    if isinstance(element, FloatType):
        allowed = not number & ~element.format.sign_bit
    else:
        assert isinstance(element, IntegerType)
        is_middle = bool(unsigned) and element.width == 16 and to_unsigned(number, 16) == 1 << 15
        allowed = not number or element.width == 8 or is_middle
    if not allowed:
        raise op.error(f"{what} zero point must be zero for non-int8 integer types")
