"""Memory slots, which `--mem2reg` promotes: each holds one value, as an SSA value does.

`--sroa` makes such slots out of the members of larger allocations.
"""

from collections.abc import Callable, Hashable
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


class NewAggregate(NamedTuple):
    """The op allocates members that could as well lie apart, and that need no freeing."""

    address: Value
    allocate: Callable[[Any], Operation]  # makes an op that allocates just the given member


class MemberAccess(NamedTuple):
    """The op reaches just one member of the aggregate."""

    member: Hashable
    redirected: Callable[[Value], Operation | Value]  # its replacement, from the member's address


aggregate_of: Behaviour[Callable[[Any], NewAggregate | None]] = Behaviour("{package}.memory_slots")

member_access: Behaviour[Callable[[Any, Value], MemberAccess | None]] = Behaviour(
    "{package}.memory_slots"
)
"""Registers `function(op, address)`, for an op that has an aggregate's address as an operand."""
