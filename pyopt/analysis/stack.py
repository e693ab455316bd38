"""Where a stack allocation can stand so that no loop repeats it.

A loop is an allocation scope, but once it is lowered to branches nothing gives the stack back
between its iterations.
"""

from functools import cache

from pyopt.analysis.graphs import strongly_connected
from pyopt.ir import Block, Operation, Region
from pyopt.ir.interfaces import LoopLike, RegionBranch


class StackPlaces:
    """It caches the cycles of each region, so it must not outlive a change to a branch."""

    def __init__(self) -> None:
        self._blocks_in_cycles = cache(_blocks_in_cycles)

    def is_in_cycle(self, block: Block) -> bool:
        return block.region is not None and block in self._blocks_in_cycles(block.region)

    def outside_loops(self, op: Operation) -> Operation | None:
        """The op before which to allocate what this one needs: itself, unless it is in a loop.

        None in a parallel loop, whose iterations cannot share a buffer.
        """
        place = op
        while op.block and op.block.region and (parent := op.parent):
            if self.is_in_cycle(op.block):
                place = op.block.region.entry.terminator
            if parent.is_isolated or (parent.is_allocation_scope and not _repeats(parent)):
                break
            if _repeats(parent):
                if not isinstance(parent, RegionBranch):
                    return None
                place = parent
            op = parent
        return place


def _repeats(op: Operation) -> bool:
    """Whether it may run its regions many times, as a structured op does too."""
    return isinstance(op, LoopLike) or not isinstance(op, RegionBranch)


def _blocks_in_cycles(region: Region) -> set[Block]:
    groups = strongly_connected({block: block.successors for block in region.blocks})
    cycles = (group for group in groups if len(group) > 1 or group[0] in group[0].successors)
    return {block for cycle in cycles for block in cycle}
