"""Ops that call, and ops that can be called."""

from collections.abc import Sequence

from pyopt.ir.blocks import Region
from pyopt.ir.operation import Operation
from pyopt.ir.values import Value


class CallLike(Operation):
    """Its results are what the callee returns."""

    @property
    def callee_name(self) -> str | None:
        """The symbol that it calls; None if a value says what to call."""
        raise NotImplementedError

    @property
    def call_arguments(self) -> Sequence[Value]:
        return self.operands if self.callee_name is not None else self.operands[1:]


class CallableLike(Operation):
    """A symbol whose region takes a call's arguments. Terminators without successors return."""

    @property
    def callable_region(self) -> Region | None:
        """None for a declaration."""
        return self.regions[0] if self.regions[0].blocks else None
