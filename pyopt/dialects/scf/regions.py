"""Queries and edits on the regions of scf's ops, for patterns and lowerings."""

from collections.abc import Sequence

from pyopt.dialects import cf, tensor
from pyopt.dialects.scf import ExecuteRegion, Forall, Yield
from pyopt.ir import Block, Operation, Region, Value
from pyopt.ir.interfaces import Edge
from pyopt.ir.values import Use
from pyopt.rewrite import Rewriter


def insertions_of(op: Forall) -> list[tensor.ParallelInsertSlice]:
    return [each for each in op.terminator.body if isinstance(each, tensor.ParallelInsertSlice)]


def is_empty(block: Block) -> bool:
    """Whether it holds nothing but its terminator."""
    return block.first is block.last


def is_inside(value: Value, op: Operation) -> bool:
    """Whether the value, which is in scope in one of the op's regions, is defined there."""
    return value.block is not None and value.block.parent is op


def uses_inside(region: Region, value: Value) -> list[Use]:
    """Last first. This costs the size of the region, however many uses the value has elsewhere."""
    ops = [op for block in region.blocks for outer in block for op in outer.walk()]
    return [(op, i) for op in reversed(ops) for i, each in enumerate(op.operands) if each is value]


def replace_uses_inside(rewriter: Rewriter, region: Region, old: Value, new: Value) -> None:
    for user, position in uses_inside(region, old):
        rewriter.set_operand(user, position, new)


def splice_blocks(op: ExecuteRegion, rewriter: Rewriter) -> Sequence[Value]:
    """Split the op's block in two, and put the region's blocks between the halves."""
    blocks = op.region.take_blocks().blocks
    after = rewriter.split_after(op, blocks, op.result_types)
    rewriter.insert(cf.Branch.create(Edge(blocks[0])))
    yield_by_branching(rewriter, blocks, after)
    return after.arguments


def yield_by_branching(rewriter: Rewriter, blocks: Sequence[Block], target: Block) -> None:
    """Each `scf.yield` that ends one of the blocks passes its values to the target instead."""
    for end in (block.terminator for block in blocks):
        if isinstance(end, Yield):
            rewriter.replace(end, cf.Branch.create(Edge(target, end.values)))
