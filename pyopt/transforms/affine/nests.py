"""What the rewrites of affine loops share."""

from pyopt.analysis.dependences import Dependence
from pyopt.analysis.ranges import Facts
from pyopt.dialects import affine
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.affine.counters import facts_about, trip_count
from pyopt.ir import AffineMap, Value
from pyopt.ir.affine.ranges import evaluate_range
from pyopt.ir.interfaces import CallableLike, ForLike
from pyopt.rewrite import Builder, Decline, Rewriter


def require_none(dependence: Dependence | None) -> None:
    if dependence:
        raise Decline(str(dependence))


def is_at_least(applied: AffineValueMap, least: int) -> bool:
    """Whether that is certain of every result."""
    ranges, facts = facts_about(applied), Facts()
    dims, symbols = ([facts.expr(value) for value in side] for side in applied[1:])
    return all(
        evaluate_range(result, ranges).low >= least
        or facts.imply(result.substitute(dims, symbols) - least)
        for result in applied.results
    )


def emit_apply(builder: Builder, applied: AffineValueMap) -> Value:
    return builder.emit(affine.Apply.create(applied.map, applied.operands))


def promote_single_iteration(loop: affine.For, rewriter: Rewriter) -> bool:
    """for %i = 3 to 4 {body} -> body, with 3 for %i. Says whether the loop ran just once."""
    if trip_count(loop) != 1:
        return False
    rewriter = rewriter.before(loop)
    if loop.induction_variable.is_used:
        rewriter.replace_uses(loop.induction_variable, _first_count(loop, rewriter))
    dissolve(loop, rewriter)
    return True


def dissolve(loop: ForLike, rewriter: Rewriter) -> None:
    """Replaces the loop with one run of its body, in which the induction variable is unused."""
    arguments = [loop.induction_variable, *(each.init for each in loop.carried())]
    rewriter.replace(loop, rewriter.before(loop).inline_body(loop.body, arguments))


def _first_count(loop: affine.For, builder: Builder) -> Value:
    if (known := loop.lower.constant) is not None:
        function = loop.enclosing(CallableLike)
        top = builder.at_start(function.regions[0].entry) if function else builder
        return top.constant(known)
    if loop.lower_map is AffineMap.identity(1):
        return loop.lower_operands[0]
    return emit_apply(builder, loop.lower)


def tile_number(loop: affine.For, size: int) -> AffineValueMap | None:
    """Which run of `size` iterations the current one is in. None with several lower bounds."""
    if len(loop.lower_map.results) > 1:
        return None
    done = AffineValueMap.identity([loop.induction_variable]).minus(loop.lower)
    return done.with_results([done.results[0] // (size * loop.step)])
