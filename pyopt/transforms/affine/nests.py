"""What the rewrites of affine loops share."""

from typing import TypeVar

from pyopt.analysis.dependences import Dependence
from pyopt.analysis.ranges import Facts
from pyopt.dialects import affine
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.affine.counters import facts_about, trip_count
from pyopt.ir import AffineMap, Value
from pyopt.ir.affine.ranges import evaluate_range
from pyopt.ir.interfaces import CallableLike, LoopLike
from pyopt.rewrite import Builder, Decline, Rewriter

LoopT = TypeVar("LoopT", bound=LoopLike)


def perfect_nest(loop: LoopT) -> list[LoopT]:
    """The loop, and those of its kind that each are all that the one before holds."""
    nest = [loop]
    while True:
        body = nest[-1].regions[0].entry
        if not isinstance(inner := body.first, type(loop)) or inner.next is not body.last:
            return nest
        nest.append(inner)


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
    """for %i = 3 to 4 {body} -> body, with 3 for %i. Says whether the loop was such a one."""
    if trip_count(loop) != 1:
        return False
    rewriter = rewriter.before(loop)
    if loop.induction_variable.is_used:
        rewriter.replace_uses(loop.induction_variable, _first_count(loop, rewriter))
    for argument, init in zip(loop.iter_args, loop.inits, strict=True):
        rewriter.replace_uses(argument, init)
    for op in loop.body.without_terminator():
        rewriter.move(op)
    rewriter.replace(loop, loop.terminator.values)
    return True


def _first_count(loop: affine.For, builder: Builder) -> Value:
    if (known := loop.lower.constant) is not None:
        function = loop.enclosing(CallableLike)
        return (builder.at_start(function.regions[0].entry) if function else builder).constant(
            known
        )
    if loop.lower_map is AffineMap.identity(1):
        return loop.lower_operands[0]
    return emit_apply(builder, loop.lower)


def tile_number(loop: affine.For, size: int) -> AffineValueMap | None:
    """Which run of `size` iterations the current one is in. None if isl could not say."""
    if len(loop.lower_map.results) > 1:
        return None
    done = AffineValueMap.identity([loop.induction_variable]).minus(loop.lower)
    return done.with_results([done.results[0] // (size * loop.step)])
