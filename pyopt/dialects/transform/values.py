"""Ops that go from ops of the payload to its values, and back."""

from collections.abc import Sequence
from typing import ClassVar

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm
from pyopt.dialects.transform.types import HANDLE, VALUE_HANDLE
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.fields import Flag, Operand, Property, Result
from pyopt.syntax import Notation, Printer, Reader, Token


class Positions(Notation):
    """`0, -1` or `except(0, -1)` or `all`. A negative position counts from the end."""

    rule = 'NAME ["(" list{integer} ")"] | list{integer}'

    def read(
        self, reader: Reader, first: Token | list[int], listed: list[int] | None = None
    ) -> tuple[Sequence[int], bool, bool]:
        if isinstance(first, list):
            return first, False, False
        if first.value != ("except" if listed else "all"):
            raise reader.error("expected 'all', 'except(...)' or a list of positions", first)
        return listed or (), bool(listed), not listed

    def write(self, p: Printer, positions: Sequence[int], is_inverted: bool, is_all: bool) -> str:
        listed = ", ".join(map(str, positions))
        return "all" if is_all else f"except({listed})" if is_inverted else listed


POSITIONS = "`[` custom<Positions>($positions, $is_inverted, $is_all) `]`"


class AtPositions(FunctionalForm):
    """Is about some of the operands, results or loops of its target."""

    notations: ClassVar[Sequence[type[Notation]]] = (Positions,)

    positions = Property(I64_ARRAY, "raw_position_list")
    is_inverted = Flag()
    is_all = Flag()

    def verify_self(self) -> None:
        if self.is_all and self.is_inverted:
            raise self.error("cannot request both 'all' and 'inverted' values in the list")
        if self.is_all and self.positions:
            raise self.error("cannot both request 'all' and specific values in the list")
        if not self.is_all and not self.positions:
            raise self.error("must request specific values in the list if 'all' is not specified")
        if len(set(self.positions)) < len(self.positions):
            raise self.error("expected the listed values to be unique")


class GetValues(AtPositions):
    syntax = f"$target {POSITIONS} {SIGNATURE}"

    result = Result(VALUE_HANDLE)


class GetOperand(GetValues, name="transform.get_operand"):
    """The operands of each target at some positions."""


class GetResult(GetValues, name="transform.get_result"):
    """The results of each target at some positions."""


class GetDefiningOp(FunctionalForm, name="transform.get_defining_op"):
    """The op that gives each value."""

    target = Operand(VALUE_HANDLE)
    result = Result(HANDLE)
