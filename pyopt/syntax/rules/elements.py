"""Shaped constants."""

from __future__ import annotations

from binascii import a2b_hex
from typing import Any, NamedTuple

from pyopt.ir import Attribute, Type
from pyopt.ir.attributes import DenseArrayAttr
from pyopt.ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    SparseElementsAttr,
    element_bytes,
    scalar_type,
)
from pyopt.ir.limits import MAX_NESTING
from pyopt.ir.types import (
    ComplexType,
    FloatType,
    IntegerType,
    NumberType,
    RankedType,
    ShapedType,
    TensorType,
    i1,
    i64,
)
from pyopt.syntax.grammar import rule
from pyopt.syntax.reader import Reader
from pyopt.syntax.rules.numbers import fitted_integer, float_bits, literal_error
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.tokens import Token

Scalar = bytes | bool | StringToken


class Literal(NamedTuple):
    """What stands in `dense<...>`, flattened. A complex element is two scalars."""

    shape: tuple[int, ...]
    scalars: list[Scalar]


def _as_literal(item: Literal | Token | bool | None) -> Literal:
    if isinstance(item, Literal):
        return item
    if item is None:
        return Literal((), [])
    if isinstance(item, bool | StringToken):
        return Literal((), [item])
    if item.type == "NUMBERS":
        return Literal((len(item.value),), item.value)
    return Literal((), [item.value])


@rule
def complex_literal(reader: Reader, real: Token | bool, imaginary: Token | bool) -> Literal:
    return Literal((), _as_literal(real).scalars + _as_literal(imaginary).scalars)


@rule
def literal_list(reader: Reader, items: list[Literal | Token | bool] | None) -> Literal:
    parts = [_as_literal(item) for item in items or ()]
    inner = parts[0].shape if parts else ()
    if any(part.shape != inner for part in parts):
        raise reader.error_here(
            "tensor literal is invalid; ranks are not consistent between elements"
        )
    if len(inner) >= MAX_NESTING:
        raise reader.error_here(f"tensor literal nests more than {MAX_NESTING} deep")
    return Literal((len(parts), *inner), [scalar for part in parts for scalar in part.scalars])


@rule
def dense_elements(reader: Reader, keyword: Token, literal: Any, type: Type) -> Attribute:
    try:
        return _dense(_as_literal(literal), _static(type))
    except ValueError as error:
        raise literal_error(reader, keyword.offset, error) from None


def _static(type: Type) -> RankedType:
    if not isinstance(type, ShapedType):
        raise ValueError("elements literal must be a shaped type")
    if not isinstance(type, RankedType) or not type.is_static:
        raise ValueError("elements literal type must have static shape")
    return type


def _dense(literal: Literal, type: RankedType) -> DenseElementsAttr | DenseStringsAttr:
    shape, scalars = literal
    is_numeric = isinstance(type.element, NumberType | ComplexType)
    if is_numeric and not shape and scalars and isinstance(scalars[0], StringToken):
        return _from_hex(scalars[0], type)
    if shape and shape != type.shape:
        raise ValueError(
            f"inferred shape of elements literal ({list(shape)}) "
            f"does not match type ({list(type.shape)})"
        )
    if not scalars and type.size:
        raise ValueError(f"parsed zero elements, but type ('{type}') expected at least 1")
    if not is_numeric:
        strings = tuple(each.text for each in scalars if isinstance(each, StringToken))
        if others := [each for each in scalars if not isinstance(each, StringToken)]:
            other = others[0]
            spelled = other.decode() if isinstance(other, bytes) else str(other).lower()
            raise ValueError(f"expected string token, got {spelled}")
        return DenseStringsAttr(type, strings[:1] if len(set(strings)) == 1 else strings)
    count = type.size if shape or not scalars else 1  # a splat has one
    expected = 2 * count if isinstance(type.element, ComplexType) else count
    if len(scalars) != expected:
        raise ValueError(
            f"parsed {len(scalars)} elements, but type ('{type if shape else type.element}') "
            f"expected {expected} elements"
        )
    return DenseElementsAttr.from_numbers(type, _numbers(scalars, scalar_type(type.element)))


def _numbers(scalars: list[Scalar], type: NumberType) -> list[int]:
    converted = {scalar: _number(scalar, type) for scalar in dict.fromkeys(scalars)}
    return [converted[scalar] for scalar in scalars]


def _number(scalar: Scalar, type: NumberType) -> int:
    if isinstance(type, FloatType):
        if not isinstance(scalar, bytes):
            raise ValueError("expected floating point literal")
        return float_bits(scalar, type)
    if isinstance(scalar, bool):
        if type.width != 1:
            raise ValueError("expected i1 type for 'true' or 'false' values")
        return type.wrap(scalar)
    if isinstance(scalar, StringToken):
        raise ValueError("expected integer elements, but parsed a string")
    if b"-" in scalar and getattr(type, "signedness", "") == "u":
        raise ValueError("expected unsigned integer elements, but parsed negative value")
    if b"." in scalar:
        raise ValueError("expected integer elements, but parsed floating-point")
    if (value := fitted_integer(scalar, type)) is None:
        raise ValueError("integer constant out of range for type")
    return value


def _from_hex(string: StringToken, type: RankedType) -> DenseElementsAttr:
    if (digits := string.hex_digits()) is None:
        raise ValueError("expected string containing hex digits starting with `0x`")
    data, stride = a2b_hex(digits), element_bytes(type.element)
    if type.element is i1:
        if data in (b"\x00", b"\xff"):
            return DenseElementsAttr.from_numbers(type, data)
        if len(data) == (type.size + 7) // 8:
            bits = f"{int.from_bytes(data, 'little'):0{8 * len(data)}b}"[::-1][: type.size]
            return DenseElementsAttr.from_numbers(type, bits.encode())  # "1" is odd, "0" even
    elif len(data) in (stride, stride * type.size):
        return DenseElementsAttr.from_bytes(type, data)
    raise ValueError(f"elements hex data size is invalid for provided type: '{type}'")


@rule
def sparse_elements(
    reader: Reader, keyword: Token, indices: Any, values: Any, type: Type
) -> Attribute:
    try:
        return _sparse(_as_literal(indices), _as_literal(values), _static(type))
    except ValueError as error:
        raise literal_error(reader, keyword.offset, error) from None


def _sparse(where: Literal, what: Literal, type: RankedType) -> Attribute:
    index_shape = where.shape or (int(bool(where.scalars)), type.rank)
    value_shape = what.shape or index_shape[:1]
    indices = _dense(where, TensorType(index_shape, i64))
    values = _dense(what, TensorType(value_shape, type.element))
    assert isinstance(indices, DenseElementsAttr)
    if len(value_shape) != 1:
        raise ValueError("expected 1-d tensor for sparse element values")
    [count] = value_shape
    if index_shape != (count, type.rank) and (index_shape, type.rank) != ((count,), 1):
        raise ValueError(
            f"expected shape ({list(type.shape)}); inferred shape of indices literal "
            f"({list(index_shape)}); inferred shape of values literal ({list(value_shape)})"
        )
    numbers = [*indices.numbers()] * (type.rank if indices.is_splat else 1)
    for number, position in enumerate(zip(*[iter(numbers)] * type.rank, strict=False)):
        if not all(0 <= at < size for at, size in zip(position, type.shape, strict=True)):
            raise ValueError(
                f"sparse index #{number} is not contained within the value shape, "
                f"with index={list(position)}, and type='{type}'"
            )
    return SparseElementsAttr(type, indices, values)


@rule
def dense_array(reader: Reader, type: Type, items: list[Token | bool] | None) -> Attribute:
    if not isinstance(type, IntegerType | FloatType):
        raise reader.error_here(f"expected integer or float type, got: '{type}'")
    if type.width != 1 and type.width % 8:
        raise reader.error_here("element type bitwidth must be a multiple of 8")
    scalars: list[Scalar] = [item if isinstance(item, bool) else item.value for item in items or ()]
    if type is i1 and not all(isinstance(scalar, bool) for scalar in scalars):
        raise reader.error_here("expected 'true' or 'false' values for i1 type")
    if isinstance(type, IntegerType) and any(isinstance(s, bytes) and b"." in s for s in scalars):
        raise reader.error_here("expected integer literal")
    try:
        return DenseArrayAttr(tuple(_numbers(scalars, type)), type)
    except ValueError as error:
        raise literal_error(reader, reader.next_offset, error) from None


@rule
def dense_resource(reader: Reader, name: str, type: Type) -> Attribute:
    if not isinstance(type, RankedType):
        raise reader.error_here("`dense_resource` expected a shaped type")
    return DenseResourceAttr(type, reader.resource(name))
