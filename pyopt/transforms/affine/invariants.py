"""Moves out of an affine loop what every iteration does alike, loads and stores included."""

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.effects import MemoryEffect, memory_effects
from pyopt.analysis.loops import is_invariant
from pyopt.dialects import affine
from pyopt.dialects.affine.counters import trip_counts
from pyopt.dialects.shaped import ElementRead
from pyopt.ir import Effect, Operation
from pyopt.ir.blocks import children_of
from pyopt.ir.diagnostics import name_and_place
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.transforms.affine.nests import is_at_least

_Affine = affine.Read | affine.Write | affine.Loop | affine.If


@pattern
def hoist_affine_invariants(loop: affine.For, rewriter: Rewriter) -> None:
    """for %i { %x = load %a[0]; use(%x, %i) } -> %x = load %a[0]; for %i { use(%x, %i) }"""
    counts, effects = trip_counts(loop), memory_effects(loop)
    aliases = AliasAnalysis(presumes_apart=True)
    is_reached = counts is not None and is_at_least(counts, 1)
    moved, reason = False, ""
    for op in loop.body.without_terminator():
        if is_invariant(op, loop) and _has_only_affine_effects(op):
            if not (obstacle := _obstacle(op, is_reached, effects, aliases)):
                rewriter.move(op)
                moved = True
            reason = reason or obstacle
        is_reached &= not op.all_effects() & Effect.ABORT
    if not moved:
        raise Decline(reason or "every op depends on the iteration, or has other effects")


def _has_only_affine_effects(op: Operation) -> bool:
    if op.is_context_dependent:
        return False
    if isinstance(op, _Affine):
        return all(map(_has_only_affine_effects, children_of(op)))
    return not op.all_effects()


def _obstacle(
    op: Operation, is_reached: bool, effects: list[MemoryEffect], aliases: AliasAnalysis
) -> str:
    if not is_reached and not _is_harmless(op):
        return f"{name_and_place(op)} may not run at all"
    for own in memory_effects(op):
        for other in effects:
            if other.op is not own.op and aliases.may_conflict(own, other):
                ours, theirs = name_and_place(own.op), name_and_place(other.op)
                return f"{ours} may touch the same memory as {theirs}"
    return ""


def _is_harmless(op: Operation) -> bool:
    """The indices of an element of a tensor need not be in bounds where it is never read."""
    return op.is_speculatable() and not any(isinstance(each, ElementRead) for each in op.walk())
