"""Moves out of a loop what every iteration computes alike."""

from pyopt.analysis.loops import is_invariant, surely_runs
from pyopt.dialects import shaped
from pyopt.ir import Operation
from pyopt.ir.interfaces import LoopLike
from pyopt.rewrite import Decline, Rewriter, pattern


@pattern
def hoist_invariant_ops(loop: LoopLike, rewriter: Rewriter) -> None:
    """for %i { %x = mul %a, %b; use(%x, %i) } -> %x = mul %a, %b; for %i { use(%x, %i) }"""
    if not move_invariants(loop, rewriter):
        raise Decline("every op depends on the iteration, has effects, or may be undefined")


def move_invariants(loop: LoopLike, rewriter: Rewriter) -> list[Operation]:
    """Moves the ops that do not depend on the iteration to just before the loop, and gives them."""
    moved = []
    for block in (block for region in loop.loop_regions() for block in region.blocks):
        for op in block:
            if is_invariant(op, loop) and _may_run_early(op, loop):
                rewriter.before(loop).move(op)
                moved.append(op)
    return moved


def _may_run_early(op: Operation, loop: LoopLike) -> bool:
    if op.is_terminator or op.is_context_dependent or loop.is_isolated:
        return False
    reads_tensor = isinstance(op, shaped.ElementRead) and not op.all_effects()
    return op.is_speculatable() or (reads_tensor and surely_runs(loop))
