"""The scale of scalable vectors."""

from typing import Self

from pyopt.ir import Effect
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Result
from pyopt.ir.types import index
from pyopt.syntax import Attributes, CustomOp, Printer, Reader


class VScale(CustomOp, name="vector.vscale"):
    """How many times longer than its type says a scalable vector is on this machine."""

    form = "_VECTOR_VSCALE"
    result_name = "vscale"
    effects = Effect.NONE

    result = Result(INDEX)

    @classmethod
    def parse(cls, reader: Reader, attributes: Attributes) -> Self:
        return cls.build(attributes, result=index)

    def print(self, p: Printer) -> str:
        return p.attributes(self)
