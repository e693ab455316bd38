"""What every intrinsic says about the function of LLVM's that it calls."""

from collections.abc import Sequence
from typing import ClassVar

from pyopt.ir import Effect, Operation, Type
from pyopt.syntax import CustomOp


class Intrinsic(Operation):
    """A call of `llvm_name`. Those that upstream gives no syntax are written in generic form."""

    effects = Effect.NONE

    overloaded_on: ClassVar[Sequence[str]] = ()  # the fields whose types end the function's name
    immediates: ClassVar[Sequence[str]] = ()  # the properties that are passed after the operands

    @property
    def llvm_name(self) -> str:
        """Without the suffixes for `overloaded_types`."""
        return self.name.replace(".intr.", ".", 1)

    @property
    def overloaded_types(self) -> list[Type]:
        return [getattr(self, field).type for field in self.overloaded_on]


class CallForm(CustomOp):
    syntax = "`(` operands `)` attr-dict `:` functional-type(operands, results)"
