"""Attributes, apart from shaped constants, locations and affine ones."""

from collections.abc import Mapping

from pyopt.ir import DYNAMIC, Attribute, Type
from pyopt.ir.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from pyopt.ir.types import FloatType, IntegerOrIndexType, NoneType, f64, i64
from pyopt.syntax import dialect_symbols
from pyopt.syntax.grammar import rule
from pyopt.syntax.reader import Reader
from pyopt.syntax.rules.numbers import fitted_integer, float_bits, integer_value, literal_error
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.tokens import Token


@rule
def attribute_alias(reader: Reader, name: Token) -> Attribute:
    attribute: Attribute = reader.alias(name)
    return attribute


@rule
def negative_number(reader: Reader, number: Token) -> Token:
    return Token(number.type, b"-" + number.value, number.offset)


@rule
def true(reader: Reader) -> bool:
    return True


@rule
def false(reader: Reader) -> bool:
    return False


@rule
def boolean_attribute(reader: Reader, value: bool) -> Attribute:
    return TRUE if value else FALSE


@rule
def number_attribute(reader: Reader, number: Token, type: Type | None) -> Attribute:
    type = type or (f64 if number.type == "FLOAT" else i64)
    if isinstance(type, FloatType):
        try:
            return FloatAttr(float_bits(number.value, type), type)
        except ValueError as error:
            raise literal_error(reader, number.offset, error) from None
    if number.type == "FLOAT":
        raise reader.error_at(
            reader.next_offset, "floating point value not valid for specified type"
        )
    if not isinstance(type, IntegerOrIndexType):
        problem = "integer literal not valid for specified type"
    elif number.value.startswith(b"-") and getattr(type, "signedness", "") == "u":
        problem = "negative integer literal not valid for unsigned integer type"
    elif (value := fitted_integer(number.value, type)) is None:
        problem = "integer constant out of range for attribute"
    else:
        return IntegerAttr(value, type)
    raise reader.error_at(number.offset, problem)


@rule
def string_attribute(reader: Reader, string: StringToken, type: Type | None) -> Attribute:
    return StringAttr(string.text, None if type is NoneType() else type)


@rule
def dialect_attribute(reader: Reader, token: Token, type: Type | None) -> Attribute:
    return dialect_symbols.dialect_attribute(reader, token, None if type is NoneType() else type)


@rule
def unit_attribute(reader: Reader) -> Attribute:
    return UNIT


@rule
def type_attribute(reader: Reader, type: Type) -> Attribute:
    return reader.within_limits(TypeAttr(type))


@rule
def array_attribute(reader: Reader, items: list[Attribute] | None) -> Attribute:
    return reader.within_limits(ArrayAttr(tuple(items or ())))


@rule
def dictionary_attribute(reader: Reader, entries: Mapping[str, Attribute]) -> Attribute:
    return reader.within_limits(DictionaryAttr.of(entries))


@rule
def attributes(
    reader: Reader, entries: list[tuple[Token, Attribute | None]] | None
) -> Mapping[str, Attribute]:
    found: dict[str, Attribute] = {}
    for token, value in entries or ():
        if not (name := key(reader, token)):
            raise reader.error_at(token.offset, "expected valid attribute name")
        if name in found:
            raise reader.error_at(token.offset, f"duplicate key '{name}' in dictionary attribute")
        found[name] = value or UNIT
    return found


@rule
def key(reader: Reader, token: Token) -> str:
    return token.text if isinstance(token, StringToken) else str(token.value)


@rule
def symbol_reference(reader: Reader, root: Token, *nested: Token) -> Attribute:
    return SymbolRefAttr(root.value, tuple(token.value for token in nested))


@rule
def dynamic_size(reader: Reader) -> int:
    return DYNAMIC


@rule
def strided_layout(reader: Reader, strides: list[int] | None, offset: int | None) -> Attribute:
    return StridedLayoutAttr(tuple(strides or ()), offset or 0)


@rule
def distinct_attribute(reader: Reader, number: Token, value: Attribute | None) -> Attribute:
    fresh = DistinctAttr(object(), value or UNIT)
    known = reader.distinct.setdefault(integer_value(number.value), fresh)
    if isinstance(known, DistinctAttr) and known.value is not fresh.value:
        message = f"referenced attribute does not match previous definition: {known.value}"
        raise reader.error_at(number.offset, message)
    return reader.within_limits(known)


@rule
def untyped_string(reader: Reader, string: StringToken) -> Attribute:
    return StringAttr(string.text)


@rule
def untyped_dialect_attribute(reader: Reader, token: Token) -> Attribute:
    return dialect_attribute(reader, token, None)


@rule
def parameters(reader: Reader, *parts: object) -> Attribute | Type:
    """The fields of a dialect's type or attribute."""
    try:
        item: Attribute | Type = reader.open_ops[-1][0].parse(reader, *parts)
    except ValueError as error:
        raise reader.error(str(error)) from None
    return reader.within_limits(item)
