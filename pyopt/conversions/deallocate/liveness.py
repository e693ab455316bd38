"""Which buffers a block needs from before it."""

from pyopt.analysis.origins import is_buffer
from pyopt.ir import Block, Region, Value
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


def live_buffers(region: Region, live: dict[Block, dict[Value, None]]) -> None:
    """Fills in `live` for the blocks of a region, and for all blocks inside them."""
    for block in reversed(blocks_in_order(region)):
        needed: dict[Value, None] = {}
        for op in block:
            needed.update(dict.fromkeys(filter(is_buffer, op.operands)))
            for inner in op.regions:
                live_buffers(inner, live)
                needed.update(live[inner.entry] if inner.blocks else {})
        for successor in block.successors:
            needed.update(live.get(successor, {}))
        live[block] = {value: None for value in needed if value.block is not block}
