"""Buffers that live as long as the program."""

from collections.abc import Callable, Mapping
from typing import Any

from pyopt.dialects.memref.common import ALIGNMENT, STATIC_MEMREF
from pyopt.ir import Attribute, Effect, Operation, Type
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, STRING, SYMBOL_NAME, type_kind
from pyopt.ir.attributes import UNIT
from pyopt.ir.elements import ElementsAttr
from pyopt.ir.fields import Flag, OptionalProperty, Property, Result
from pyopt.ir.symbols import verify_symbol
from pyopt.ir.types import MemRefType, TensorType
from pyopt.syntax import CustomOp, Notation, Printer, Reader, Token, rule
from pyopt.syntax.rules import elements

_NOT_A_VALUE = "initial value should be a unit or elements attribute"

UntypedValue = Callable[[Type], Attribute]
"""An initial value that has been read, and waits for its type."""


@rule
def memref_uninitialized(reader: Reader) -> UntypedValue:
    return lambda type: UNIT


@rule
def memref_other_value(reader: Reader, *_: Token) -> UntypedValue:
    raise reader.error(_NOT_A_VALUE)


@rule
def memref_aliased_value(reader: Reader, alias: Token) -> UntypedValue:
    return lambda type: reader.alias(alias)


@rule
def memref_dense_value(reader: Reader, keyword: Token, literal: Any) -> UntypedValue:
    return lambda type: elements.dense_elements(reader, keyword, literal, type)


@rule
def memref_sparse_value(reader: Reader, keyword: Token, indices: Any, values: Any) -> UntypedValue:
    return lambda type: elements.sparse_elements(reader, keyword, indices, values, type)


@rule
def memref_resource_value(reader: Reader, name: str) -> UntypedValue:
    return lambda type: elements.dense_resource(reader, name, type)


class TypeAndValue(Notation):
    """The value is written without a type, which follows from the global's own."""

    rule = 'type ["=" memref_initial_value]'

    def read(
        self, reader: Reader, type: Type, untyped: UntypedValue | None
    ) -> tuple[Type, Attribute | None]:
        if not isinstance(type, MemRefType) or not type.is_static:
            raise reader.error(f"type should be static shaped memref, but got '{type}'")
        value = untyped(TensorType(type.shape, type.element)) if untyped else None
        if value not in (None, UNIT) and not isinstance(value, ElementsAttr):
            raise reader.error(_NOT_A_VALUE)
        return type, value

    def write(self, p: Printer, type: Type, value: Attribute | None) -> str:
        if isinstance(value, ElementsAttr):
            return f"{p[type]} = " + p[value].removesuffix(f" : {p[value.type]}")
        return p[type] + " = uninitialized" * (value is UNIT)


class Global(CustomOp, name="memref.global"):
    """Defines or declares a buffer that lives as long as the program.

    With no initial value it is defined elsewhere; the value `unit` leaves it uninitialized.
    """

    syntax = """
        ($sym_visibility^)? (`constant` $constant^)? symbol($sym_name) `:`
        custom<TypeAndValue>($type, $initial_value) attr-dict
    """
    notations = (TypeAndValue,)

    sym_name = Property(STRING)
    sym_visibility = OptionalProperty(STRING)
    type = Property(type_kind(MemRefType, "memref type attribute"))
    initial_value = OptionalProperty(ANY_ATTRIBUTE)
    constant = Flag()
    alignment = OptionalProperty(ALIGNMENT)

    def verify_self(self) -> None:
        verify_symbol(self)
        type, value = self.type, self.initial_value
        if not type.is_static:
            raise self.error(f"type should be static shaped memref, but got '{type}'")
        if value is None or value is UNIT:
            return
        if not isinstance(value, ElementsAttr):
            raise self.error(f"{_NOT_A_VALUE}, but got {value}")
        if value.type.element is not type.element:
            raise self.error(
                f"initial value element expected to be of type '{type.element}', "
                f"but was of type '{value.type.element}'"
            )
        if value.type.shape != type.shape:
            wanted, found = (", ".join(map(str, each.shape)) for each in (type, value.type))
            raise self.error(f"initial value shape expected to be {wanted} but was {found}")


class GetGlobal(CustomOp, name="memref.get_global"):
    """The buffer of a `memref.global`."""

    syntax = "$symbol `:` type($result) attr-dict"
    effects = Effect.NONE

    symbol = Property(SYMBOL_NAME, "name")
    result = Result(STATIC_MEMREF)

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        if not isinstance(found := symbols.get(self.symbol), Global):
            raise self.error(f"'{self.symbol}' does not reference a valid global memref")
        if found.type is not self.result.type:
            raise self.error(
                f"result type '{self.result.type}' does not match type '{found.type}' "
                f"of the global memref @{self.symbol}"
            )
