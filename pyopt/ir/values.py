"""SSA values: op results and block arguments. Each knows its uses."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from pyopt.ir.attributes import Attribute, IntegerAttr
from pyopt.ir.locations import UNKNOWN_LOCATION, Location
from pyopt.ir.types import RankedType, Type

if TYPE_CHECKING:
    from pyopt.ir.blocks import Block
    from pyopt.ir.operation import Operation

Use = tuple["Operation", int]
"""An operand, as its op and its position there."""

OpT = TypeVar("OpT", bound="Operation")


class Value:
    """Ops create their results and blocks their arguments; nothing else should."""

    __slots__ = ("index", "name", "owner", "type", "use_set")

    def __init__(self, type: Type, owner: Operation | None = None, index: int = 0) -> None:
        self.type = type
        self.owner = owner  # the defining op; None for a block argument
        self.index = index
        self.name = ""  # as the input had it, if it is to be kept
        self.use_set: dict[Use, None] = {}  # oldest first; ops keep it up to date

    @property
    def uses(self) -> list[Use]:
        """Newest first, as upstream has them: the order decides what is rewritten first."""
        return list(reversed(self.use_set))

    @property
    def users(self) -> list[Operation]:
        """The op of each use, so an op that uses the value twice is listed twice."""
        return [user for user, _ in reversed(self.use_set)]

    @property
    def is_used(self) -> bool:
        return bool(self.use_set)

    @property
    def has_one_use(self) -> bool:
        return len(self.use_set) == 1

    @property
    def block(self) -> Block | None:
        """The block that defines the value."""
        return self.owner.block if self.owner else None

    @property
    def location(self) -> Location:
        return self.owner.location if self.owner else UNKNOWN_LOCATION

    @property
    def ranked_type(self) -> RankedType:
        """The type, where the verifier or an earlier check has shown that it is ranked."""
        assert isinstance(self.type, RankedType), self.type
        return self.type

    @property
    def constant(self) -> Attribute | None:
        """What the value is, if a constant op defines it."""
        return self.owner.constant_value if self.owner else None

    def defined_by(self, kind: type[OpT]) -> OpT | None:
        """The defining op, if it is of this kind."""
        return self.owner if isinstance(self.owner, kind) else None

    def replace_uses_with(self, other: Value) -> None:
        other.name = other.name or self.name
        for user, position in self.uses:
            user.set_operand(position, other)

    def __repr__(self) -> str:
        return f"<result {self.index} of {self.owner!r}: {self.type}>"


class BlockArgument(Value):
    __slots__ = ("_block", "_location")

    def __init__(self, type: Type, block: Block, index: int, location: Location) -> None:
        super().__init__(type, None, index)
        self._block = block
        self._location = location

    @property
    def block(self) -> Block:
        return self._block

    @property
    def location(self) -> Location:
        return self._location

    @location.setter
    def location(self, location: Location) -> None:
        self._location = location

    def __repr__(self) -> str:
        return f"<block argument {self.index}: {self.type}>"


type_of_value: Callable[[Value], Type] = attrgetter("type")

Mixed = int | Value
"""An offset, size or stride: known now, or computed at run time."""


def constant_int(item: Mixed) -> int | None:
    """The integer itself, or the one that a constant op gives the value."""
    if isinstance(item, int):
        return item
    constant = item.constant
    return constant.value if isinstance(constant, IntegerAttr) else None


def as_mixed(item: Mixed) -> Mixed:
    """The integer where `constant_int` finds one, else the value."""
    known = constant_int(item)
    return item if known is None else known
