"""Memory slots, which `--mem2reg` promotes: each holds one value, as an SSA value does."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from pyopt.ir.behaviours import Behaviour
from pyopt.ir.operation import Operation
from pyopt.ir.types import Type
from pyopt.ir.values import Value


class NewCell(NamedTuple):
    """The op allocates a memory slot that needs no freeing."""

    cell: Value  # the slot's address
    type: Type  # of what it holds
    initial: Callable[[], Operation]  # makes an op for what the slot holds at first


class CellAccess(NamedTuple):
    """The op does nothing but load the slot's whole value, or store it."""

    kind: Literal["load", "store"]
    cell: Value
    value: Value


cell_role: Behaviour[Callable[[Any], NewCell | CellAccess | None]] = Behaviour(
    "{package}.memory_slots"
)
