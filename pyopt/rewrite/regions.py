"""Simplifications of control flow that need no knowledge of any op."""

from collections.abc import Iterable

from pyopt.ir import Region
from pyopt.ir.dominance import reverse_post_order
from pyopt.rewrite.rewriter import Rewriter


def erase_unreachable_blocks(regions: Iterable[Region], rewriter: Rewriter) -> bool:
    changed = False
    for region in regions:
        reachable = set(reverse_post_order(region))
        for block in region.blocks:
            if block not in reachable:
                changed = True
                for op in reversed(block):
                    rewriter.erase(op)
        region.blocks = [block for block in region.blocks if block in reachable]
    return changed


def simplify_regions(outermost: Region, rewriter: Rewriter, merge_blocks: bool) -> bool:
    ops = (op for block in outermost.blocks for outer in block for op in outer.walk())
    regions = [outermost, *(region for op in ops for region in op.regions)]
    return erase_unreachable_blocks([each for each in regions if len(each.blocks) > 1], rewriter)
