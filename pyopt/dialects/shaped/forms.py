"""What the forms of ops on shaped values have in common."""

from typing import Any, ClassVar, Self

from pyopt.ir import Type
from pyopt.ir.types import index
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef

MixedRefs = list[int | ValueRef]
"""What the grammar's `mixed_list` gives."""


class ShapedForm(CustomOp):
    """A form that tensor and memref share. Each op says which types may be written in it."""

    written_types: ClassVar[Any] = Type  # a class, or a union of them

    @classmethod
    def check_written(cls, reader: Reader, *types: Type) -> None:
        for type in types:
            reader.expect(type, cls.written_types)


class TypedOperandForm(ShapedForm):
    """`op %a : type`. Any results are indices."""

    form = "_TYPED_OPERAND"

    @classmethod
    def parse(cls, reader: Reader, operand: ValueRef, attributes: Attributes, type: Type) -> Self:
        cls.check_written(reader, type)
        return cls([reader.value(operand, type)], [index] * len(cls.schema.results), attributes)

    def print(self, p: Printer) -> str:
        [operand] = self.operands
        return f" {p[operand]}{p.attributes(self)} : {p[operand.type]}"
