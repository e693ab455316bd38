"""Number literals, which mean nothing until their type is known."""

from pyopt.ir import DiagnosticError
from pyopt.ir.limits import MAX_LITERAL_DIGITS
from pyopt.ir.types import FloatType, IndexType, IntegerOrIndexType
from pyopt.syntax.reader import Reader


def literal_error(reader: Reader, offset: int, problem: ValueError) -> DiagnosticError:
    """The problem's first argument is the message, and any others are notes."""
    message, *notes = map(str, problem.args)
    error = reader.error_at(offset, message)
    for note in notes:
        error.with_note(reader.location(offset), note)
    return error


def integer_value(text: bytes) -> int:
    if b"x" in text:
        return int(text, 16)
    if len(text) > MAX_LITERAL_DIGITS:
        raise ValueError(f"number is longer than {MAX_LITERAL_DIGITS} digits")
    return int(text)


def fitted_integer(text: bytes, type: IntegerOrIndexType) -> int | None:
    """The value, or None if it does not fit. A signless type takes both readings of its bits."""
    value, half = integer_value(text), 1 << type.width >> 1
    is_signed = isinstance(type, IndexType) or type.signedness == "s"
    fits = -half <= value < (half if is_signed else 1 << type.width)
    return type.wrap(value) if fits and (value or b"-" not in text) else None


def float_bits(text: bytes, type: FloatType) -> int:
    """A decimal literal goes by way of a double, as upstream's does. Raises ValueError."""
    if b"." in text:
        return type.format.encode(float(text))
    if b"x" not in text:
        raise ValueError(
            "unexpected decimal integer literal for a floating point value",
            "add a trailing dot to make the literal a float",
        )
    if b"-" in text:
        raise ValueError("hexadecimal float literal should not have a leading minus")
    if (bits := int(text, 16)) >> type.width:
        raise ValueError("hexadecimal float constant out of range for type")
    return bits
