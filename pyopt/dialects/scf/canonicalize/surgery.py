"""Queries and edits that the patterns share."""

from pyopt.dialects import tensor
from pyopt.dialects.scf import Forall
from pyopt.ir import Block, Operation, Region, Value
from pyopt.rewrite import Rewriter


def insertions_of(op: Forall) -> list[tensor.ParallelInsertSlice]:
    return [each for each in op.terminator.body if isinstance(each, tensor.ParallelInsertSlice)]


def is_empty(block: Block) -> bool:
    """Whether it holds nothing but its terminator."""
    return block.first is block.last


def is_inside(value: Value, op: Operation) -> bool:
    """Whether the value, which is in scope in one of the op's regions, is defined there."""
    return value.block is not None and value.block.parent is op


def uses_inside(region: Region, value: Value) -> list[tuple[Operation, int]]:
    """Last first. This costs the size of the region, however many uses the value has elsewhere."""
    ops = [op for block in region.blocks for outer in block for op in outer.walk()]
    return [(op, i) for op in reversed(ops) for i, each in enumerate(op.operands) if each is value]


def replace_uses_inside(rewriter: Rewriter, region: Region, old: Value, new: Value) -> None:
    for user, position in uses_inside(region, old):
        rewriter.set_operand(user, position, new)
