"""Merges loops that have the same bounds into one."""

from collections.abc import Collection, Sequence
from itertools import islice

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.effects import memory_effects
from pyopt.analysis.footprints import Footprint, Footprints, Loop
from pyopt.dialects import memref, scf
from pyopt.ir import Operation, Value
from pyopt.ir.diagnostics import name_and_place
from pyopt.rewrite import Decline, NoMatch, Rewriter, pattern

_MOST_CONFLICTS = 64  # so that the time grows linearly


@pattern
def fuse_parallel_loops(op: scf.Parallel, rewriter: Rewriter, aliases: AliasAnalysis) -> None:
    """parallel (%i) { a(%i) }; parallel (%j) { b(%j) } -> parallel (%i) { a(%i); b(%i) }

    It takes in the loops that follow for as long as it can.
    """
    _require_plain_body(op)
    loops, results, footprints = [op], set(op.results), Footprints(op, aliases)
    try:
        while True:
            later = _next_loop(loops[-1], results)
            if not have_same_iterations(op, later):
                raise Decline("the next loop has other bounds or steps")
            _require_plain_body(later)
            footprints.add(_independent_footprints(footprints, later))
            loops.append(later)
            results.update(later.results)
    except Decline:
        if len(loops) == 1:
            raise
    _merge(loops, loops[-1], rewriter)


def fuse_siblings(target: Loop, source: Loop, rewriter: Rewriter) -> Loop:
    """One loop in the place of `source`, which runs the body of `target` and then its own.

    The caller has made sure that the values which `target` uses and gives allow the move.
    """
    aliases = AliasAnalysis(presumes_apart=True)
    first, last = (target, source) if target.is_before(source) else (source, target)
    footprints = Footprints(target, aliases)
    for footprint, op in footprints.of(source).items():
        for theirs, other in _conflicts(footprints, footprint):
            if target is last or footprints.may_cross(theirs, footprint, source):
                raise _reordering(other, op)
    between = first.next
    while between and between is not last:
        for effect in memory_effects(between):
            for _, other in footprints.conflicts(Footprint(effect.buffer, effect.is_write)):
                raise _reordering(other, effect.op)
        between = between.next
    return _merge([target, source], source, rewriter)


def have_same_iterations(first: Loop, second: Loop) -> bool:
    def iterations(loop: Loop) -> object:
        bounds = [counter[1:] for counter in loop.counters()]
        mapping = loop.mapping if isinstance(loop, scf.Forall) else None
        return type(loop), bounds, mapping, isinstance(loop, scf.For) and loop.is_unsigned

    return iterations(first) == iterations(second)


def _next_loop(loop: scf.Parallel, results: Collection[Value]) -> scf.Parallel:
    """The next `scf.parallel`, if the loops that give these results can move down to it."""
    op = loop.next
    while op and not op.is_terminator:
        is_loop = isinstance(op, scf.Parallel)
        if not is_loop and (op.regions or op.own_effects()):
            raise Decline(f"it cannot move past {op.name} to a later loop")
        if any(value in results for value in op.values_from_above()):
            raise Decline(f"{name_and_place(op)} needs its result")
        if isinstance(op, scf.Parallel):
            return op
        op = op.next
    raise NoMatch("no scf.parallel follows it")


def _require_plain_body(loop: scf.Parallel) -> None:
    """mlir-opt goes no further than this."""
    for op in loop.walk()[1:]:
        if isinstance(op, scf.Parallel):
            raise Decline("one of the loops holds another scf.parallel")
        if isinstance(op, memref.Load) and op.memref.owner and op.memref.block is op.block:
            raise Decline("one of the loops loads from a memref that it defines")


def _independent_footprints(earlier: Footprints, loop: scf.Parallel) -> dict[Footprint, Operation]:
    footprints = earlier.of(loop)
    for ours, op in footprints.items():
        for theirs, other in _conflicts(earlier, ours):
            # As in mlir-opt, a scalar load must name the very element that is stored.
            is_exchange = ours.is_scalar and theirs.is_scalar and ours.is_write != theirs.is_write
            is_alike = (ours.buffer, ours.corner) == (theirs.buffer, theirs.corner)
            if (is_exchange and not is_alike) or earlier.may_cross(theirs, ours, loop):
                raise _reordering(other, op)
    return footprints


def _conflicts(earlier: Footprints, later: Footprint) -> list[tuple[Footprint, Operation]]:
    if len(found := list(islice(earlier.conflicts(later), _MOST_CONFLICTS + 1))) > _MOST_CONFLICTS:
        raise Decline(f"an access would have to be compared with over {_MOST_CONFLICTS} others")
    return found


def _reordering(first: Operation, second: Operation) -> Decline:
    a, b = name_and_place(first), name_and_place(second)
    return Decline(f"{a} and {b} may touch the same memory, and would change their order")


def _merge(loops: Sequence[Loop], place: Loop, rewriter: Rewriter) -> Loop:
    """Bodies, carried values and results all keep the order of the loops."""
    rewriter = Rewriter.at(place, rewriter.listener)
    fused = rewriter.insert(_empty_like(place, [init for loop in loops for init in loop.inits]))
    counters, end = fused.induction_variables, fused.terminator
    carried, ends = iter(fused.body.arguments[len(counters) :]), []
    for loop in loops:
        ends.append(loop.terminator)
        own = islice(carried, len(loop.body.arguments) - len(counters))
        rewriter.before(end).inline(loop.body, [*counters, *own])

    values = [value for each in ends for value in each.operands]
    if isinstance(end, scf.InParallel):
        for each in ends:
            rewriter.at_end(end.body).inline(each.regions[0].entry)
    else:
        reductions = [region.take_blocks() for each in ends for region in each.regions]
        rewriter.replace(end, type(end)(values, regions=reductions))
    results = iter(fused.results)
    for loop, each in zip(loops, ends, strict=True):
        rewriter.erase(each)
        rewriter.replace(loop, list(islice(results, len(loop.results))))
    return fused


def _empty_like(loop: Loop, inits: Sequence[Value]) -> Loop:
    if isinstance(loop, scf.Parallel):
        return scf.Parallel.create(loop.lower_bounds, loop.upper_bounds, loop.steps, inits)
    if isinstance(loop, scf.Forall):
        bounds = loop.lower_bounds, loop.upper_bounds, loop.steps
        return scf.Forall.create(*bounds, inits, loop.mapping)
    empty = scf.For.create(loop.lower_bound, loop.upper_bound, loop.step, inits)
    empty.is_unsigned = loop.is_unsigned
    return empty
