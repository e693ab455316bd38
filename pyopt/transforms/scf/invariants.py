"""Moves out of a loop what every iteration computes alike."""

from collections.abc import Container

from pyopt.analysis.ranges import is_at_most
from pyopt.dialects import shaped
from pyopt.ir import Operation, Value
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


def is_invariant(op: Operation, loop: Operation, apart_from: Container[Value] = ()) -> bool:
    """Whether the op, with those inside it, uses no value that the rest of the loop defines."""
    used = (value for inner in op.walk() for value in inner.operands if value not in apart_from)
    holders = (value.block.parent for value in used if value.block)
    return all(op.contains(holder) or not loop.contains(holder) for holder in holders)


def _may_run_early(op: Operation, loop: LoopLike) -> bool:
    if op.is_terminator or op.is_context_dependent or loop.is_isolated:
        return False
    reads_tensor = isinstance(op, shaped.ElementRead) and not op.all_effects()
    return op.is_speculatable() or (reads_tensor and surely_runs(loop))


def surely_runs(loop: LoopLike) -> bool:
    counters = loop.counters()
    return bool(counters) and all(
        lower is not None and upper is not None and is_at_most(lower, upper, margin=1)
        for _, lower, upper, _ in counters
    )
