"""Ops that ask a shaped value for its rank, a size or an element."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.shaped.forms import ShapedForm, TypedOperandForm
from pyopt.ir import Effect, Type, Value
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Operand, Result
from pyopt.ir.types import element_type, index
from pyopt.syntax import Attributes, Printer, Reader, ValueRef


class Rank(TypedOperandForm):
    effects = Effect.NONE

    source = Operand()
    result = Result(INDEX)

    @classmethod
    def create(cls, source: Value) -> Self:
        return cls([source], [index])


class Dim(ShapedForm):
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
        cls.check_written(reader, type)
        return cls([reader.value(source, type), reader.value(dim, index)], [index], attributes)

    def print(self, p: Printer) -> str:
        return f"{p.attributes(self)} {p.join(self.operands)} : {p[self.source.type]}"


class ElementRead(ShapedForm):
    """`%element = op %source[%i, %j] : type`. Each op names its fields, and prints itself."""

    form = "_ELEMENT_READ"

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
        element = reader.expect(type, cls.written_types).element
        return cls([reader.value(source, type), *reader.values(indices)], [element], attributes)
