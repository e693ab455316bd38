"""Blocks hold ops in a linked list, and regions hold blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pyopt.ir.locations import UNKNOWN_LOCATION, Location
from pyopt.ir.types import Type
from pyopt.ir.values import BlockArgument, Use, Value, type_of_value

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation


class Block:
    __slots__ = ("arguments", "first", "is_ordered", "last", "region", "use_set")

    def __init__(self, types: Iterable[Type] = (), location: Location = UNKNOWN_LOCATION) -> None:
        self.arguments: list[BlockArgument] = []
        for type in types:
            self.add_argument(type, location)
        self.first: Operation | None = None
        self.last: Operation | None = None
        self.region: Region | None = None
        self.use_set: dict[Use, None] = {}  # the branches to this block, oldest first
        self.is_ordered = True  # whether the ops' `order` fields ascend

    def __iter__(self) -> Iterator[Operation]:
        """The ops in order. The current one may be erased or moved."""
        op = self.first
        while op is not None:
            following = op.next
            yield op
            op = following

    def __reversed__(self) -> Iterator[Operation]:
        op = self.last
        while op is not None:
            preceding = op.previous
            yield op
            op = preceding

    @property
    def parent(self) -> Operation | None:
        return self.region.parent if self.region else None

    @property
    def terminator(self) -> Operation:
        """The last op, which a verified block has."""
        assert self.last is not None
        return self.last

    def without_terminator(self) -> list[Operation]:
        return list(self)[:-1]

    @property
    def argument_types(self) -> tuple[Type, ...]:
        return tuple(map(type_of_value, self.arguments))

    @property
    def successors(self) -> tuple[Block, ...]:
        return self.last.successors if self.last else ()

    @property
    def predecessors(self) -> list[Block]:
        """One entry for each branch to this block, newest first."""
        return [branch.block for branch, _ in reversed(self.use_set) if branch.block]

    def ancestor_of(self, op: Operation | None) -> Operation | None:
        """The op of this block that is the given one, or holds it."""
        while op is not None and op.block is not self:
            op = op.parent
        return op

    def add_argument(self, type: Type, location: Location = UNKNOWN_LOCATION) -> BlockArgument:
        argument = BlockArgument(type, self, len(self.arguments), location)
        self.arguments.append(argument)
        return argument

    def insert_argument(self, position: int, type: Type) -> BlockArgument:
        argument = self.add_argument(type)
        self.arguments.insert(position, self.arguments.pop())
        for index, each in enumerate(self.arguments):
            each.index = index
        return argument

    def erase_arguments(self, positions: Iterable[int]) -> None:
        """Remove arguments that have no uses."""
        erased = set(positions)
        self.arguments = [each for each in self.arguments if each.index not in erased]
        for position, argument in enumerate(self.arguments):
            argument.index = position

    def insert(self, op: Operation, before: Operation | None = None) -> None:
        """Put an op before another, or at the end, taking it from wherever it was."""
        if op is before:
            return
        if op.block is not None:
            op.detach()
        previous = before.previous if before else self.last
        op.block, op.previous, op.next = self, previous, before
        if previous:
            previous.next = op
        else:
            self.first = op
        if before:
            before.previous = op
            low = previous.order if previous else before.order - 2
            op.order = (low + before.order) / 2
            self.is_ordered &= low < op.order < before.order
        else:
            self.last = op
            op.order = previous.order + 1 if previous else 0

    def renumber(self) -> None:
        for position, op in enumerate(self):
            op.order = position
        self.is_ordered = True


class Region:
    __slots__ = ("blocks", "parent")

    def __init__(self, *blocks: Block) -> None:
        self.blocks: list[Block] = []
        self.parent: Operation | None = None
        for block in blocks:
            self.append(block)

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    @property
    def may_have_several_blocks(self) -> bool:
        """Whether the op that holds it allows that."""
        if (op := self.parent) is None:
            return True
        groups = (group for group in op.schema.regions if self in op.regions[group.span(op)])
        return all(group.blocks == "any" for group in groups)

    def append(self, block: Block) -> Block:
        block.region = self
        self.blocks.append(block)
        return block

    def insert_after(self, anchor: Block, blocks: list[Block]) -> None:
        for block in blocks:
            block.region = self
        position = self.blocks.index(anchor) + 1
        self.blocks[position:position] = blocks

    def take_blocks(self) -> Region:
        """Move the blocks to a new region, for another op to hold."""
        blocks, self.blocks = self.blocks, []
        return Region(*blocks)

    def contains(self, block: Block | None) -> bool:
        """Whether the block is in this region, at any depth."""
        while block is not None and block.region is not self:
            block = block.parent.block if block.parent else None
        return block is not None

    def clone(self, mapping: dict[Value, Value] | None = None) -> Region:
        """A deep copy. Block arguments that `mapping` already replaces are left out of it."""
        mapping = {} if mapping is None else mapping
        copies = {block: Block() for block in self.blocks}
        for block, copy in copies.items():
            for argument in block.arguments:
                if argument not in mapping:
                    mapping[argument] = new = copy.add_argument(argument.type, argument.location)
                    new.name = argument.name
        for block, copy in copies.items():
            for op in block:
                copy.insert(op.clone(mapping))
        if len(copies) > 1 or (self.parent and self.parent.has_graph_regions):
            _link_forward_references(copies, mapping)
        return Region(*copies.values())


def _link_forward_references(copies: dict[Block, Block], mapping: dict[Value, Value]) -> None:
    for op in (inner for copy in copies.values() for outer in copy for inner in outer.walk()):
        for position, operand in enumerate(op.operands):
            if operand.block in copies:
                op.set_operand(position, mapping[operand])
        op.set_successors([copies.get(block, block) for block in op.successors])


def blocks_of(op: Operation) -> list[Block]:
    """Those of the op's own regions."""
    return [block for region in op.regions for block in region.blocks]


def children_of(op: Operation) -> list[Operation]:
    """The ops whose parent it is."""
    return [child for region in op.regions for block in region.blocks for child in block]


def ancestors_of(op: Operation) -> list[Operation]:
    """The ops around it, from its parent outwards."""
    ancestors = []
    while parent := op.parent:
        ancestors.append(op := parent)
    return ancestors
