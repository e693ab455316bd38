"""Unrolls an outer loop, and merges the copies of the loops inside it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pyopt.analysis.dependences import Dependences, Term
from pyopt.analysis.effects import memory_effects
from pyopt.dialects import affine
from pyopt.dialects.arith.neutral import neutral_element_of
from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.transforms.affine.nests import promote_single_iteration, require_none, tile_number
from pyopt.transforms.affine.reductions import Reduction, reductions_of
from pyopt.transforms.affine.unrolling import advance, require_unrollable, split_off_rest

Copies = Sequence[dict[Value, Value]]
"""For each copy after the first, what it has in place of the original's values."""


@pattern
def unroll_and_jam(loop: affine.For, rewriter: Rewriter, factor: int) -> None:
    """for %i { for %j {use(%i, %j)} } -> for %i step 2 { for %j {use(%i, %j); use(%i + 1, %j)} }"""
    if factor == 1 and promote_single_iteration(loop, rewriter):
        return
    require_unrollable(loop, factor)
    for inner in loop.walk(affine.For)[1:]:
        bounds = inner.lower.operands + inner.upper.operands
        if any(loop.region.contains(each.block) for each in bounds):
            raise Decline("the bounds of an inner loop vary")
    reductions = reductions_of(loop)
    if not all(neutral_element_of(each.combiner) for each in reductions):
        raise Decline("it reduces values that are not scalars")
    _require_same_results(loop, factor)

    split_off_rest(loop, rewriter, factor)
    copies: Copies = [{} for _ in range(1, factor)]
    runs, step, carried = list(_runs(loop)), loop.step, len(loop.results)
    starts = [
        _start(init, each, rewriter) for init, each in zip(loop.inits, reductions, strict=True)
    ]
    widened = [_widen(each, copies, rewriter) for each in _jammed_loops(loop) if each.results]
    loop = widened[-1] if carried else loop
    needs_counter = (counter := loop.induction_variable).is_used
    for ahead, mapping in reversed(list(enumerate(copies, 1))):
        for run in runs:
            after = rewriter.after(run[-1])
            if needs_counter:
                mapping[counter] = advance(after, counter, ahead * step)
            for op in run:
                after.clone(op, mapping)
    for each in widened:
        _connect(each, copies, rewriter)
    rewriter.update(loop, step=step * factor, inits=loop.inits[:carried] + starts * (factor - 1))
    for position, reduction in enumerate(reductions):
        _combine(loop.results[position::carried], reduction, rewriter.after(loop))
    promote_single_iteration(loop, rewriter)


def _runs(loop: affine.For) -> Iterator[list[Operation]]:
    """The stretches of other ops between the loops. Each is copied as a whole."""
    ops = loop.body.without_terminator()
    for are_loops, group in groupby(ops, lambda op: isinstance(op, affine.For)):
        if are_loops:
            yield from (
                run for inner in group if isinstance(inner, affine.For) for run in _runs(inner)
            )
        else:
            yield list(group)


def _jammed_loops(loop: affine.For) -> list[affine.For]:
    """The loop and those nested directly in it, at any depth, inner ones first."""
    inner = (op for op in loop.body if isinstance(op, affine.For))
    return [*(each for op in inner for each in _jammed_loops(op)), loop]


def _require_same_results(loop: affine.For, factor: int) -> None:
    assert loop.block
    analysis, effects = Dependences(loop.block), memory_effects(loop)
    heads = {op: run[0] for run in _runs(loop) for outer in run for op in outer.walk()}

    def jammed(op: Operation) -> list[Term]:
        return [tile_number(loop, factor), *analysis.as_written(heads[op])[2:]]

    require_none(analysis.find(effects, effects, lambda op: [loop.induction_variable], jammed))


def _start(init: Value, reduction: Reduction, rewriter: Rewriter) -> Value:
    """What the further accumulators start from, so that the initial value counts only once."""
    neutral = neutral_element_of(reduction.combiner)
    assert neutral
    counts_once = reduction.kind.startswith(("min", "max", "and", "or"))
    return init if counts_once or init.constant is neutral else rewriter.constant(neutral)


def _widen(loop: affine.For, copies: Copies, rewriter: Rewriter) -> affine.For:
    """The loop with a set of carried values for each copy."""
    arguments, factor = loop.iter_args, len(copies) + 1
    for mapping in copies:
        mapping.update({each: loop.body.add_argument(each.type) for each in arguments})
    inits, types = loop.inits * factor, loop.result_types * factor
    wide = loop.with_fields(inits=inits, outputs=types, region=loop.region.take_blocks())
    results, count = rewriter.before(loop).insert(wide).results, len(arguments)
    for ahead, mapping in enumerate(copies, 1):
        mapping.update(zip(results[:count], results[ahead * count :], strict=False))
    rewriter.replace(loop, results[:count])
    return wide


def _connect(loop: affine.For, copies: Copies, rewriter: Rewriter) -> None:
    """Each copy starts from its own values, and yields its own."""

    def spread(values: list[Value]) -> list[Value]:
        return values + [mapping.get(value, value) for mapping in copies for value in values]

    yielded = loop.terminator.values
    rewriter.update(loop, inits=spread(loop.inits[: len(yielded)]))
    rewriter.update(loop.terminator, values=spread(yielded))


def _combine(parts: Sequence[Value], reduction: Reduction, rewriter: Rewriter) -> None:
    uses, total = parts[0].uses, parts[0]
    for part in reversed(parts[1:]):
        total = rewriter.emit(reduction.combiner.create(total, part))
    rewriter.redirect(uses, total)
