"""Memory that holds a single value, and that an SSA value could therefore stand for."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from pyopt.ir.behaviours import Behaviour
from pyopt.ir.operation import Operation
from pyopt.ir.types import Type
from pyopt.ir.values import Value


class NewCell(NamedTuple):
    """The op makes a cell that needs no freeing."""

    cell: Value
    type: Type  # of what it holds
    initial: Callable[[], Operation]  # makes an op for what the cell holds at first


class CellAccess(NamedTuple):
    """The op does nothing but move a whole value out of the cell, or into it."""

    kind: Literal["load", "store"]
    cell: Value
    value: Value


cell_role: Behaviour[Callable[[Any], NewCell | CellAccess | None]] = Behaviour(
    "{package}.memory_slots"
)
