"""Lowers parallel loops on buffers: scf.forall to scf.parallel, and either to scf.for."""

from pyopt.dialects import scf
from pyopt.dialects.scf.nests import for_nest
from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline, Replacement, Rewriter, apply_once, pattern
from pyopt.rewrite.patterns import Pattern


def lower_foralls(root: Operation, lowering: Pattern) -> None:
    """Applies one of the patterns below to every scf.forall. It is an error if one must stay."""
    apply_once(root, [lowering])
    for loop in root.walk(scf.Forall):
        raise loop.error("has shared outputs: only a loop that is bufferized can be lowered")


@pattern
def forall_to_for(op: scf.Forall, rewriter: Rewriter) -> Replacement:
    """forall (%i, %j) in (4, 8) {A} -> for %i = 0 to 4 { for %j = 0 to 8 {A} }"""
    as_for_loops(op, rewriter)
    return ()


@pattern
def forall_to_parallel(op: scf.Forall, rewriter: Rewriter) -> Replacement:
    """forall (%i, %j) in (4, 8) {A} -> parallel (%i, %j) = (0, 0) to (4, 8) step (1, 1) {A}"""
    as_parallel_loop(op, rewriter)
    return ()


@pattern
def parallel_to_for(op: scf.Parallel, rewriter: Rewriter) -> Replacement:
    """parallel (%i) init (%x) { reduce(%v) {R} } -> for %i iter_args(%a = %x) { R(%a, %v) }"""
    ranges = zip(op.lower_bounds, op.upper_bounds, op.steps, strict=True)
    loops = for_nest(rewriter, ranges, op.inits)
    inside, reduce = rewriter.before(loops[-1].terminator), op.terminator
    inside.inline(op.body, [loop.induction_variable for loop in loops])
    parts = zip(reduce.regions, loops[-1].iter_args, reduce.values, strict=True)
    reduced = [inside.inline_body(region.entry, operands)[0] for region, *operands in parts]
    rewriter.update(loops[-1].terminator, values=reduced)
    rewriter.erase(reduce)
    return loops[0].results


def as_for_loops(op: scf.Forall, rewriter: Rewriter) -> list[scf.For]:
    """Moves the body into new loops, and gives them outermost first. The op is left to erase."""
    loops = for_nest(rewriter, zip(*_bounds(op, rewriter), strict=True))
    inside = rewriter.before(loops[-1].terminator) if loops else rewriter
    inside.inline_body(op.body, [loop.induction_variable for loop in loops])
    return loops


def as_parallel_loop(op: scf.Forall, rewriter: Rewriter) -> scf.Parallel:
    """Moves the body into a new loop. The op is left to erase."""
    bounds = _bounds(op, rewriter)
    if not op.rank:  # an scf.parallel has a dimension at least
        bounds = [[rewriter.constant(each)] for each in (0, 1, 1)]
    loop = rewriter.insert(scf.Parallel.create(*bounds))
    if mapping := op.properties.get("mapping"):
        loop.attributes["mapping"] = mapping
    rewriter.before(loop.terminator).inline_body(op.body, loop.induction_variables[: op.rank])
    return loop


def _bounds(op: scf.Forall, rewriter: Rewriter) -> list[list[Value]]:
    if op.inits:
        raise Decline("only fully bufferized scf.forall ops can be lowered")
    bounds = op.lower_bounds, op.upper_bounds, op.steps
    return [list(map(rewriter.as_value, items)) for items in bounds]
