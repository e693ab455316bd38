"""Moves out of an affine loop what every iteration does alike, loads and stores included."""

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.effects import MemoryEffect, memory_effects
from pyopt.dialects import affine
from pyopt.dialects.affine.counters import trip_counts
from pyopt.dialects.shaped import ElementRead
from pyopt.ir import Effect, Operation
from pyopt.ir.blocks import children_of
from pyopt.ir.diagnostics import place_of
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.transforms.affine.nests import is_at_least
from pyopt.transforms.scf.invariants import is_invariant

_KNOWN = affine.Read | affine.Write | affine.Loop | affine.If


@pattern
def hoist_affine_invariants(loop: affine.For, rewriter: Rewriter) -> None:
    """for %i { %x = load %a[0]; use(%x, %i) } -> %x = load %a[0]; for %i { use(%x, %i) }"""
    counts, effects = trip_counts(loop), memory_effects(loop)
    aliases = AliasAnalysis(presumes_apart=True)
    is_reached = counts is not None and is_at_least(counts, 1)
    moved, reason = False, ""
    for op in loop.body.without_terminator():
        if is_invariant(op, loop) and _is_understood(op):
            if not (obstacle := _obstacle(op, is_reached, effects, aliases)):
                rewriter.move(op)
                moved = True
            reason = reason or obstacle
        is_reached &= not op.all_effects() & Effect.ABORT
    if not moved:
        raise Decline(reason or "every op depends on the iteration, or has other effects")


def _is_understood(op: Operation) -> bool:
    if op.is_context_dependent or not isinstance(op, _KNOWN):
        return not op.is_context_dependent and not op.all_effects()
    return all(map(_is_understood, children_of(op)))


def _obstacle(
    op: Operation, is_reached: bool, effects: list[MemoryEffect], aliases: AliasAnalysis
) -> str:
    if not is_reached and not _is_harmless(op):
        return f"{_describe(op)} may not run at all"
    for own in memory_effects(op):
        for other in effects:
            if other.op is not own.op and aliases.may_conflict(own, other):
                return f"{_describe(own.op)} may touch the same memory as {_describe(other.op)}"
    return ""


def _is_harmless(op: Operation) -> bool:
    """The indices of an element of a tensor need not be in bounds where it is never read."""
    return op.is_speculatable() and not any(isinstance(each, ElementRead) for each in op.walk())


def _describe(op: Operation) -> str:
    return f"{op.name} at {place_of(op.location)}"
