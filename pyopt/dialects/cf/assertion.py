"""The run-time check."""

from typing import Self

from pyopt.ir import Effect
from pyopt.ir.constraints import I1, STRING
from pyopt.ir.fields import Operand, Property
from pyopt.ir.spelling import quoted
from pyopt.ir.types import i1
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, StringToken, ValueRef


class Assert(CustomOp, name="cf.assert"):
    form = "_CF_ASSERT"
    effects = Effect.ABORT

    condition = Operand(I1)
    message = Property(STRING, "msg")

    @classmethod
    def parse(
        cls, reader: Reader, condition: ValueRef, message: StringToken, attributes: Attributes
    ) -> Self:
        return cls.build(attributes, condition=reader.value(condition, i1), message=message.text)

    def print(self, p: Printer) -> str:
        return f" {p[self.condition]}, {quoted(self.message)}{p.attributes(self)}"
