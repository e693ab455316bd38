"""Repeats the body of an affine loop, so that the loop runs less often or not at all."""

from pyopt.dialects import affine
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.affine.counters import trip_count, trip_count_divisor, trip_counts
from pyopt.ir import Operation, Value
from pyopt.ir.affine import Dim
from pyopt.ir.diagnostics import error_at
from pyopt.rewrite import Builder, Decline, Rewriter, pattern
from pyopt.rewrite.carrying import continue_in_copy
from pyopt.transforms.affine.nests import emit_apply, is_at_least, promote_single_iteration
from pyopt.transforms.scf.unrolling import check_size, repeat_body


def innermost_loops(root: Operation) -> list[affine.For]:
    loops = root.walk(affine.For)
    outer = {loop.enclosing(affine.For) for loop in loops}
    return [loop for loop in loops if loop not in outer]


@pattern
def unroll_fully(loop: affine.For, rewriter: Rewriter) -> None:
    """for %i = 0 to 2 {use(%i)} -> use(0); use(0 + 1)"""
    if not (count := trip_count(loop)):
        raise Decline("the loop never runs" if count == 0 else "the trip count is not a constant")
    unroll(loop, rewriter, factor=count)


@pattern
def unroll_by_factor(
    loop: affine.For, rewriter: Rewriter, factor: int, up_to: bool = False, cleanup: bool = False
) -> None:
    """for %i = 0 to 5 {use(%i)} -> for %i = 0 to 4 step 2 {use(%i); use(%i + 1)}; use(4)"""
    count = trip_count(loop)
    if up_to and count:
        factor = min(factor, count)
    if cleanup and not up_to and (count == 0 or trip_count_divisor(loop) % factor):
        unroll_fully(loop, rewriter)
    else:
        unroll(loop, rewriter, factor)


def unroll(loop: affine.For, rewriter: Rewriter, factor: int) -> None:
    if factor == 1 and promote_single_iteration(loop, rewriter):
        return
    require_unrollable(loop, factor)
    split_off_rest(loop, rewriter, factor)
    step, counter = loop.step, loop.induction_variable
    repeat_body(loop, rewriter, factor, lambda at, ahead: advance(at, counter, ahead * step))
    rewriter.update(loop, step=step * factor)
    promote_single_iteration(loop, rewriter)


def advance(builder: Builder, counter: Value, distance: int) -> Value:
    return emit_apply(builder, AffineValueMap((Dim(0) + distance,), (counter,)))


def require_unrollable(loop: affine.For, factor: int) -> None:
    if factor == 1 or loop.body.first is loop.terminator:
        raise Decline("there is nothing to repeat")
    if trip_counts(loop) is None or loop.step * factor >= 2**63:
        raise Decline("the loop has several lower bounds, or a step that is out of range")
    if (count := trip_count(loop)) is not None and count < factor:
        raise Decline(f"the loop runs {count} times, which is less than the factor {factor}")
    if trip_count_divisor(loop) % factor and len(loop.upper_map.results) > 1:
        raise Decline("the loop has several upper bounds, and iterations may be left over")
    try:
        check_size(loop, factor)
    except Decline as refusal:  # not to be passed over in silence, as other loops are
        message = f"'{loop.name}' op cannot be unrolled {factor} times: {refusal}"
        raise error_at(loop.location, message) from None  # which does not quote the whole loop


def split_off_rest(loop: affine.For, rewriter: Rewriter, factor: int) -> None:
    """Leaves the loop a multiple of `factor` iterations, and gives the rest to a copy after it."""
    if trip_count_divisor(loop) % factor == 0:
        return
    counts = trip_counts(loop)
    assert counts
    both = loop.lower.joined(counts)
    start, count = both.results
    middle = (
        both.with_results([start + (count - count % factor) * loop.step]).composed().canonical()
    )
    rest = continue_in_copy(rewriter, loop)
    # Where the bounds cross, the count is negative, and `middle` lies before the start.
    may_cross = not is_at_least(counts, 0)
    lower = middle.joined(loop.lower).canonical() if may_cross else middle
    rewriter.update(rest, lower=lower)
    promote_single_iteration(rest, rewriter)
    rewriter.update(loop, upper=middle)
