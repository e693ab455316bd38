"""Which buffers a block needs from before it."""

from pyopt.analysis.effects import is_buffer
from pyopt.ir import Block, Operation, Region, Value
from pyopt.ir.dominance import reverse_post_order


def blocks_in_order(region: Region) -> list[Block]:
    """Each after those that branch to it. Raises if that cannot be."""
    reachable = reverse_post_order(region) if region.blocks else []
    rank = {block: position for position, block in enumerate(reachable)}
    for block in reachable:
        if any(rank[successor] <= rank[block] for successor in block.successors):
            assert region.parent
            error = region.parent.error(
                "Only structured control-flow loops are supported.", named=False
            )
            raise error.with_note(block.terminator.location, "this branch closes a loop")
    return reachable + [block for block in region.blocks if block not in rank]


def live_buffers(function: Operation) -> dict[Block, list[Value]]:
    """For each block at any depth: block arguments first, then results in the order of the text."""
    live: dict[Block, set[Value]] = {}

    def visit(region: Region) -> None:
        for block in reversed(blocks_in_order(region)):
            needed = {value for op in block for value in op.operands if is_buffer(value)}
            for inner in (inner for op in block for inner in op.regions if inner.blocks):
                visit(inner)
                needed |= live[inner.entry]
            for successor in block.successors:
                needed.update(live.get(successor, ()))
            live[block] = {value for value in needed if value.block is not block}

    visit(function.regions[0])
    place: dict[Operation | None, int] = {op: n for n, op in enumerate(function.walk())}

    def rank(value: Value) -> tuple[int, ...]:
        assert value.block
        return place.get(value.owner, -1), value.index, place[value.block.last]

    return {block: sorted(values, key=rank) for block, values in live.items()}
