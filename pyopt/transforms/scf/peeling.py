"""Splits the first or the last, partial iteration off an `scf.for`."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.ranges import Facts, is_at_most
from pyopt.dialects import affine, arith, scf
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.dialects.scf.trip_counts import trip_count
from pyopt.ir import AffineExpr, AffineMap, Operation, Type, Value
from pyopt.ir.affine import Constant, Symbol
from pyopt.ir.attributes import UNIT
from pyopt.ir.blocks import ancestors_of
from pyopt.ir.data_layout import bit_width
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Rewriter, apply_greedily, pattern
from pyopt.rewrite.carrying import continue_in_copy
from pyopt.transforms.scf.extrema import decided_extremum

_LOWER, _UPPER, _STEP = map(Symbol, range(3))

# Marks, which copies of a loop inherit.
_PEELED, _PARTIAL = "pyopt.peeled", "pyopt.partial"


class Halves(NamedTuple):
    """Two loops that run one after the other."""

    first: scf.For
    second: scf.For


def peel_loops(root: Operation, *, front: bool, skip_partial: bool) -> None:
    """Peels every loop once. With `skip_partial`, not those inside a partial iteration."""
    apply_greedily(root, [peel_loop.configured(front=front, skip_partial=skip_partial)])
    for loop in root.walk(scf.For):
        for mark in _PEELED, _PARTIAL:
            loop.attributes.pop(mark, None)


@pattern
def peel_loop(loop: scf.For, rewriter: Rewriter, front: bool, skip_partial: bool) -> None:
    """for %i = 0 to 10 step 4 {A} -> for %i = 0 to 8 step 4 {A}; for %i = 8 to 10 step 4 {A}"""
    if _PEELED in loop.attributes:
        raise Decline("it has been peeled")
    if skip_partial and not front and any(_PARTIAL in op.attributes for op in ancestors_of(loop)):
        raise Decline("it is inside the partial iteration of another loop")
    for half in (peel_first if front else peel_last)(loop, rewriter):
        half.attributes[_PEELED] = UNIT
        if half is not loop:
            half.attributes[_PARTIAL] = UNIT
        rewriter.modified(half)


def peel_last(loop: scf.For, rewriter: Rewriter) -> Halves:
    """The loop keeps its whole steps, and a copy after it takes what is left. May decline."""
    lower, upper, step = bounds = _signed_bounds(loop)
    if (stride := constant_int(step)) is not None and stride <= 1:
        raise Decline("the step is not greater than 1")
    left_over = (_UPPER - _LOWER) % _STEP
    if AffineValueMap((left_over,), (), bounds).composed().results[0] is Constant(0):
        raise Decline("the step divides the range")
    if trip_count(*bounds) == 0:
        raise Decline("the loop never runs")

    guard = [] if is_at_most(lower, upper) else [_LOWER]  # or a loop past its end would run once
    split = _split_point(rewriter.before(loop), affine.Max, [_UPPER - left_over, *guard], bounds)
    partial = continue_in_copy(rewriter, loop)
    rewriter.update(partial, lower_bound=split)
    rewriter.update(loop, upper_bound=split)
    _decide_extrema(loop, upper, rewriter, has_whole_steps=True)
    _decide_extrema(partial, upper, rewriter, has_whole_steps=False)
    return Halves(loop, partial)


def peel_first(loop: scf.For, rewriter: Rewriter) -> Halves:
    """A copy before the loop takes its first iteration. May decline."""
    lower, upper, step = bounds = _signed_bounds(loop)
    if trip_count(*bounds) in (0, 1):
        raise Decline("the loop runs once at most")

    rewriter, second = rewriter.before(loop), Symbol(0) + Symbol(1)
    if step.type is index and is_at_most(lower, upper, margin=1):
        split = _split_point(rewriter, affine.Min, [second], [lower, step])
    else:  # the loop may not run at all, or its counter may wrap
        split = _split_point(rewriter, affine.Min, [second, Symbol(2)], [lower, step, upper])
    first = rewriter.clone(loop)
    rewriter.update(first, upper_bound=split)
    rewriter.update(loop, lower_bound=split, inits=first.results)
    return Halves(first, loop)


def _signed_bounds(loop: scf.For) -> tuple[Value, Value, Value]:
    if loop.is_unsigned:
        raise Decline("the loop compares without sign")
    if bit_width(loop.step.type) > 64:
        raise Decline("the counter is wider than an index")
    return loop.lower_bound, loop.upper_bound, loop.step


def _split_point(
    rewriter: Rewriter,
    extremum: type[affine.Extremum],
    results: Sequence[AffineExpr],
    symbols: Sequence[Value],
) -> Value:
    """Computed on indices, whatever the type of the loop's counter."""
    kind = extremum if len(results) > 1 else affine.Apply
    operands = [_cast(rewriter, each, index) for each in symbols]
    split = rewriter.emit_folded(kind.create(AffineMap.of(0, results, len(symbols)), operands))
    return _cast(rewriter, split, symbols[0].type)


def _cast(rewriter: Rewriter, value: Value, type: Type) -> Value:
    if value.type is type:
        return value
    return rewriter.emit_folded(arith.IndexCast.create(value, type))


def _decide_extrema(loop: scf.For, end: Value, rewriter: Rewriter, has_whole_steps: bool) -> None:
    """In a whole step, `min(step, end - i)` is the step. In the partial one, it is `end - i`."""
    values = loop.induction_variable, end, loop.step
    for op in loop.walk(affine.Extremum):
        facts = Facts()
        counter, upper, step = map(facts.pinned, values)
        to_spare = upper - counter - step
        facts.assume(to_spare if has_whole_steps else -to_spare - 1)
        if decided := decided_extremum(op, facts, values):
            rewriter.replace(op, decided)
