"""Puts new ops at a place in a block."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self, TypeVar

from pyopt.ir import Attribute, Block, Mixed, Operation, Type, Value
from pyopt.ir.attributes import IntegerAttr, type_of
from pyopt.ir.locations import UNKNOWN_LOCATION, Location
from pyopt.ir.registry import make_constant
from pyopt.ir.types import index
from pyopt.rewrite.folding import fold_fully, materialize

OpT = TypeVar("OpT", bound=Operation)


class Listener:
    """Hears of every edit that a builder or a rewriter makes. Override the ones that matter."""

    def inserted(self, op: Operation) -> None:
        """The op is new, or has been moved."""

    def modified(self, op: Operation) -> None:
        """The op has been changed in place."""

    def replacing(self, op: Operation, values: list[Value]) -> None:
        """The op's uses are about to go to these values."""

    def erasing(self, op: Operation) -> None:
        """The op is about to go."""


class Builder:
    """Inserts before `anchor`, or at the end of `block`. New ops get its `location`."""

    def __init__(
        self,
        block: Block | None,
        anchor: Operation | None = None,
        location: Location = UNKNOWN_LOCATION,
        listener: Listener | None = None,
    ) -> None:
        self.block = block
        self.anchor = anchor
        self.location = location
        self.listener = listener

    @classmethod
    def at(cls, op: Operation, listener: Listener | None = None) -> Self:
        """Just before an op, with its location."""
        return cls(op.block, op, op.location, listener)

    # Each of these gives another builder, and leaves this one where it is.

    def before(self, op: Operation) -> Self:
        return type(self)(op.block, op, self.location, self.listener)

    def after(self, op: Operation) -> Self:
        return type(self)(op.block, op.next, self.location, self.listener)

    def after_value(self, value: Value) -> Self:
        """At the first place where the value can be used."""
        assert value.block
        return self.after(value.owner) if value.owner else self.at_start(value.block)

    def at_start(self, block: Block) -> Self:
        return type(self)(block, block.first, self.location, self.listener)

    def at_end(self, block: Block) -> Self:
        return type(self)(block, None, self.location, self.listener)

    def insert(self, op: OpT) -> OpT:
        assert self.block is not None, "there is no block around the outermost op"
        self.block.insert(op, self.anchor)
        if op.location is UNKNOWN_LOCATION:
            op.location = self.location
        if self.listener:
            self.listener.inserted(op)
        return op

    def emit(self, op: Operation) -> Value:
        """Insert an op that has one result, and give that."""
        return self.insert(op).result

    def clone(self, op: OpT, mapping: dict[Value, Value] | None = None) -> OpT:
        copy = self.insert(op.clone(mapping))
        if self.listener and copy.regions:
            for inner in copy.walk()[1:]:
                self.listener.inserted(inner)
        return copy

    def clone_body(self, block: Block, arguments: Sequence[Value]) -> list[Value]:
        """Copy a block's ops, with values for its arguments. Gives what its terminator passes."""
        mapping = dict[Value, Value](zip(block.arguments, arguments, strict=True))
        for op in block.without_terminator():
            self.clone(op, mapping)
        return [mapping.get(value, value) for value in block.terminator.operands]

    def constant(self, value: Attribute | int, type: Type | None = None) -> Value:
        """A constant op. A bare integer is an index."""
        value = IntegerAttr.of(value) if isinstance(value, int) else value
        type = type or type_of(value)
        if type is None or (op := make_constant(value, type)) is None:
            raise TypeError(f"no constant op can give {value}")
        return self.emit(op)

    def as_value(self, item: Mixed) -> Value:
        return self.constant(item) if isinstance(item, int) else item

    def emit_folded(self, op: Operation) -> Value:
        """As `emit`, but if the op folds, give what it folds to and drop the op."""
        return self.as_value(self.emit_mixed(op))

    def emit_mixed(self, op: Operation) -> Mixed:
        """As `emit_folded`, but an index that is known stays an integer, with no constant op."""
        assert self.block is not None
        self.block.insert(op, self.anchor)  # a fold may look at the op's surroundings
        if not (values := materialize(fold_fully(op), op)):
            return self.emit(op)
        op.erase()
        [value] = values
        if value.owner is None or value.owner.block is not None:
            return value
        if isinstance(value.constant, IntegerAttr) and value.type is index:
            return value.constant.value
        return self.emit(value.owner)
