"""Simplifications of the loops and of `affine.if`."""

from pyopt.dialects.affine.canonicalize.maps import constant_results
from pyopt.dialects.affine.conditional import If
from pyopt.dialects.affine.counters import facts_about
from pyopt.dialects.affine.loops import For
from pyopt.dialects.affine.maps import Apply
from pyopt.dialects.affine.parallel import Parallel
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.ir import Value
from pyopt.ir.affine import Constant
from pyopt.ir.affine.ranges import deciding_results
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Revised, Rewriter, fold

patterns = PatternSet()


@fold
def simplify_bounds(op: For) -> Folded:
    """for %i = %c0 to min (%j + 8, 100, 100) -> for %i = 0 to %j + 8, where %j stays below 92"""
    written = {"lower": op.lower, "upper": op.upper}
    bounds = {name: _simplest_bound(bound, name == "lower") for name, bound in written.items()}
    changed = {name: bound for name, bound in bounds.items() if bound.map is not written[name].map}
    return Revised(**changed) if changed else None


def _simplest_bound(bound: AffineValueMap, is_lower: bool) -> AffineValueMap:
    known = [value for value in constant_results(bound) if value is not None]
    if len(known) == len(bound.results):
        return AffineValueMap.just(max(known) if is_lower else min(known))
    bound = bound.composed().canonical()
    results = deciding_results(bound.results, facts_about(bound), greatest=is_lower)
    return bound.with_results(dict.fromkeys(results)).canonical()


@fold
def results_of_idle_loop(op: For) -> Folded:
    """A loop that never runs gives its initial values, and an empty one what it yields."""
    lower, upper = op.lower.constant, op.upper.constant
    count = None
    if lower is not None and upper is not None and op.step > 0:
        count = max(0, -((lower - upper) // op.step))
    if not op.results or count == 0:
        return op.inits or None
    yielded = op.terminator.values
    initial: dict[Value, Value] = dict(zip(op.iter_args, op.inits, strict=True))
    if op.body.first is not op.terminator or op.induction_variable in yielded:
        return None
    pairs = zip(yielded, op.iter_args, strict=True)
    changing = [value for value, argument in pairs if value is not argument]
    if changing and (count is None or (count > 1 and any(each in initial for each in changing))):
        return None
    return [initial.get(value, value) for value in yielded]


@fold
def compose_parallel_bounds(op: Parallel) -> Folded:
    for name, written in ("lower", op.lower), ("upper", op.upper):
        if (composed := written.composed()) != written:
            return Revised(**{name: composed})
    return None


@fold
def compose_condition(op: If) -> Folded:
    tested = written = op.tested
    if any(value.defined_by(Apply) for value in op.operands):
        tested = tested.composed()
    tested = tested.canonical()
    return None if tested == written else Revised(tested=tested)


@patterns.add
def drop_empty_else(op: If, rewriter: Rewriter) -> None:
    """if ... {body} else {} -> if ... {body}"""
    if op.results or not op.else_block or op.else_block.without_terminator():
        raise Decline("there is no empty else branch")
    rewriter.erase(op.else_block.terminator)
    op.else_region.take_blocks()
    rewriter.modified(op)


@patterns.add
def take_known_branch(op: If, rewriter: Rewriter) -> Replacement:
    """if (0 == 0) {a} else {b} -> a, and if (1 == 0) {a} else {b} -> b"""
    match op.condition.constraints:
        case [(Constant(value=0), True)]:
            taken = op.then_region
        case [(Constant(value=1), True)]:
            taken = op.else_region
        case _:
            raise Decline("the condition is neither 0 == 0 nor 1 == 0")
    if not taken.blocks:
        return ()
    for inner in taken.entry.without_terminator():
        rewriter.move(inner)
    return taken.entry.terminator.operands
