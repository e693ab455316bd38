"""Ops whose results are views of an operand's memory."""

from pyopt.ir.operation import Operation
from pyopt.ir.values import Value


class ViewLike(Operation):
    """Its buffer results refer to the memory of one operand, or to a part of it."""

    @property
    def view_source(self) -> Value:
        return self.operands[0]
