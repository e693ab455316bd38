"""`scf.forall` and `scf.parallel`."""

from typing import Any

from pyopt.dialects import tensor
from pyopt.dialects.scf import Forall, Parallel
from pyopt.dialects.scf.regions import insertions_of, is_inside
from pyopt.dialects.scf.trip_counts import trip_count
from pyopt.ir import Block, Region, Value
from pyopt.ir.permutations import without
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, producer
from pyopt.rewrite.carrying import with_results

patterns = PatternSet()

_BOUNDS = ("lower_bounds", "upper_bounds", "steps")


def _trip_counts(op: Forall | Parallel) -> list[int | None]:
    return list(map(trip_count, op.lower_bounds, op.upper_bounds, op.steps))


@patterns.add
def dim_of_forall(op: tensor.Dim, rewriter: Rewriter) -> None:
    """dim (forall shared_outs(%a = %x)) -> dim %x"""
    rewriter.update(op, source=producer(op.source, Forall).inits[op.source.index])


@patterns.add
def inline_constant_bounds(op: Forall, rewriter: Rewriter) -> None:
    """forall (%i) in (%c4) -> forall (%i) in (4)"""
    given = [op.lower_bounds, op.upper_bounds, op.steps]
    lower, upper, steps = (list(map(as_mixed, each)) for each in given)
    if [lower, upper, steps] == given:
        raise Decline("no bound or step is a constant op")
    rewriter.update(op, lower_bounds=lower, upper_bounds=upper, steps=steps)


@patterns.add
def drop_idle_outputs(op: Forall, rewriter: Rewriter) -> Replacement:
    """A shared output whose result is unused, or that no insertion mentions, is its init."""
    insertions = insertions_of(op)
    busy = {operand for each in insertions for operand in each.operands}
    outputs = list(zip(op.iter_args, op.inits, op.results, strict=True))
    idle = {arg: init for arg, init, result in outputs if not result.is_used or arg not in busy}
    if not idle:
        raise Decline("every shared output is written and used")
    for insertion in insertions:
        if insertion.dest in idle:
            rewriter.erase(insertion)
    for argument, init in idle.items():
        rewriter.replace_uses(argument, init)
    op.body.erase_arguments([argument.index for argument in idle])
    op.inits = [init for argument, init, _ in outputs if argument not in idle]
    results = iter(with_results(rewriter, op, [init.type for init in op.inits]).results)
    return [idle.get(argument) or next(results) for argument, _, _ in outputs]


@patterns.add
def drop_single_iterations(op: Forall | Parallel, rewriter: Rewriter) -> Replacement:
    """forall (%i, %j) in (1, 8) { use(%i, %j) } -> forall (%j) in (8) { use(0, %j) }

    With no dimension left the body takes the loop's place, and an empty loop gives its inits.
    """
    if isinstance(op, Forall) and op.mapping:
        raise Decline("the dimensions are mapped to processors")
    counts = _trip_counts(op)
    if 0 in counts:
        return op.inits
    if counts and 1 not in counts:
        raise Decline("no dimension is known to have a single iteration")
    single = [dim for dim, count in enumerate(counts) if count == 1]
    starts = [rewriter.as_value(op.lower_bounds[dim]) for dim in single]
    if len(single) == len(counts):
        if isinstance(op, Forall):
            return _run_forall_once(op, starts, rewriter)
        return _run_parallel_once(op, starts, rewriter)
    for dim, start in zip(single, starts, strict=True):
        rewriter.replace_uses(op.body.arguments[dim], start)
    op.body.erase_arguments(single)
    bounds: dict[str, Any] = {name: without(getattr(op, name), single) for name in _BOUNDS}
    return op.with_fields(**bounds, region=op.region.take_blocks())


def _run_forall_once(op: Forall, starts: list[Value], rewriter: Rewriter) -> list[Value]:
    outputs = op.inits
    insertions = [(each, each.dest.index - op.rank) for each in insertions_of(op)]
    end = op.terminator
    rewriter.inline(op.body, [*starts, *outputs])
    for each, position in insertions:
        outputs[position] = rewriter.emit(
            tensor.InsertSlice.create(
                each.source, outputs[position], each.offsets, each.sizes, each.strides
            )
        )
    rewriter.erase(end)
    return outputs


def _run_parallel_once(op: Parallel, starts: list[Value], rewriter: Rewriter) -> list[Value]:
    end = op.terminator
    rewriter.inline(op.body, starts)
    results = [
        rewriter.inline_body(region.entry, [init, value])[0]
        for region, init, value in zip(end.regions, op.inits, end.values, strict=True)
    ]
    rewriter.erase(end)
    return results


@patterns.add
def inline_constant_counters(op: Forall, rewriter: Rewriter) -> None:
    """forall (%i) in (1) { use(%i) } -> forall (%i) in (1) { use(0) }, where the loop must stay"""
    dimensions = zip(op.induction_variables, op.lower_bounds, _trip_counts(op), strict=True)
    fixed = [(counter, start) for counter, start, n in dimensions if n == 1 and counter.is_used]
    if not fixed:
        raise Decline("no used induction variable is known to be constant")
    for counter, start in fixed:
        rewriter.replace_uses(counter, rewriter.as_value(start))


@patterns.add
def merge_nested_parallel(op: Parallel, rewriter: Rewriter) -> Replacement:
    """parallel (%i) { parallel (%j) {...} } -> parallel (%i, %j) {...}"""
    inner = op.body.first
    if not isinstance(inner, Parallel) or inner.next is not op.terminator:
        raise Decline("the body is not just another parallel loop")
    if op.inits or inner.inits:
        raise Decline("one of the loops has a reduction")
    if any(is_inside(operand, op) for operand in inner.operands):
        raise Decline("the inner loop's bounds depend on the outer loop")
    body, rank = Block(op.body.argument_types + inner.body.argument_types), len(op.steps)
    bounds = {name: getattr(op, name) + getattr(inner, name) for name in _BOUNDS}
    merged = rewriter.insert(Parallel.build(**bounds, region=Region(body)))
    for counter, replacement in zip(op.induction_variables, body.arguments, strict=False):
        rewriter.replace_uses(counter, replacement)
    rewriter.at_end(body).inline(inner.body, body.arguments[rank:])
    return merged
