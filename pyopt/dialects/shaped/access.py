"""Ops that ask a shaped value for its rank, a size or an element."""

from collections.abc import Sequence
from typing import Self

from pyopt.ir import Effect, Type, Value
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Operand, Operands, Result
from pyopt.ir.types import element_type, index
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef


class TypedOperandForm(CustomOp):
    """`op %a : type`. Any results are indices."""

    form = "_TYPED_OPERAND"

    @classmethod
    def parse(cls, reader: Reader, operand: ValueRef, attributes: Attributes, type: Type) -> Self:
        return cls([reader.value(operand, type)], [index] * len(cls.schema.results), attributes)

    def print(self, p: Printer) -> str:
        [operand] = self.operands
        return f" {p[operand]}{p.attributes(self)} : {p[operand.type]}"


class Rank(TypedOperandForm):
    effects = Effect.NONE

    source = Operand()
    result = Result(INDEX)

    @classmethod
    def create(cls, source: Value) -> Self:
        return cls([source], [index])


class Dim(CustomOp):
    """`%size = op %source, %index : type`"""

    form = "_DIM"
    result_name = "dim"
    effects = Effect.NONE

    source = Operand()
    index = Operand(INDEX)
    result = Result(INDEX)

    @classmethod
    def create(cls, source: Value, dim: Value) -> Self:
        return cls([source, dim], [index])

    @classmethod
    def parse(
        cls, reader: Reader, attributes: Attributes, source: ValueRef, dim: ValueRef, type: Type
    ) -> Self:
        return cls([reader.value(source, type), reader.value(dim, index)], [index], attributes)

    def print(self, p: Printer) -> str:
        return f"{p.attributes(self)} {p.join(self.operands)} : {p[self.source.type]}"


class ElementAccess(CustomOp):
    """An op that reads or writes the element of a shaped value at `indices`."""

    def print_access(self, p: Printer, shaped: Value, indices: Sequence[Value]) -> str:
        """`%shaped[%i, %j] {...} : type`"""
        attributes = p.attributes(self, *self.schema.property_names)
        return f"{p[shaped]}[{p.join(indices)}]{attributes} : {p[shaped.type]}"


class ElementRead(ElementAccess):
    """`%element = op %source[%i, %j] : type`"""

    form = "_ELEMENT_READ"

    source = Operand()
    indices = Operands(INDEX)
    result = Result()

    @classmethod
    def create(cls, source: Value, indices: Sequence[Value]) -> Self:
        return cls([source, *indices], [element_type(source.type)])

    @classmethod
    def parse(
        cls,
        reader: Reader,
        source: ValueRef,
        indices: list[ValueRef],
        attributes: Attributes,
        type: Type,
    ) -> Self:
        operands = [reader.value(source, type), *reader.values(indices)]
        return cls(operands, [element_type(type)], attributes)

    def print(self, p: Printer) -> str:
        return " " + self.print_access(p, self.source, self.indices)
