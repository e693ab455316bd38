"""Repeats the body of a loop, so that the loop takes fewer and longer steps."""

from collections.abc import Callable

from pyopt.analysis.ranges import is_at_most
from pyopt.dialects import arith, scf
from pyopt.dialects.scalar import Scalar
from pyopt.dialects.scf.trip_counts import trip_count
from pyopt.ir import Value
from pyopt.ir.data_layout import bit_width
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.rewrite.carrying import continue_in_copy

MOST_OPS = 1_000_000
"""In an unrolled body."""


def check_size(loop: LoopLike, factor: int) -> None:
    if factor * len(loop.walk()) > MOST_OPS:
        raise Decline(f"the unrolled loop would have more than {MOST_OPS} ops")


def repeat_body(
    loop: LoopLike, rewriter: Rewriter, factor: int, counter_of: Callable[[Builder, int], Value]
) -> None:
    """Append copies of the body. `counter_of` gives the counter of each, by its number."""
    body, [counter] = loop.regions[0].entry, loop.counters()
    ops, end = body.without_terminator(), body.terminator
    carried, builder = [each.argument for each in loop.carried()], rewriter.before(end)
    latest, is_counted = end.operands, counter.variable.is_used
    for number in range(1, factor):
        mapping: dict[Value, Value] = dict(zip(carried, latest, strict=True))
        if is_counted:
            mapping[counter.variable] = counter_of(builder, number)
        for op in ops:
            builder.clone(op, mapping)
        latest = [mapping.get(value, value) for value in end.operands]
    end.set_operands(latest)
    rewriter.modified(end)


def unroll_loop(loop: scf.For, rewriter: Rewriter, factor: int) -> None:
    """for %i = 0 to 5 {A(%i)} -> for %i = 0 to 4 step 2 {A(%i); A(%i + 1)}; A(4)"""
    check_size(loop, factor)
    type, step = loop.step.type, loop.step
    count = trip_count(loop.lower_bound, loop.upper_bound, step)
    lower, stride = constant_int(loop.lower_bound), constant_int(step)
    if loop.is_unsigned:
        raise Decline("the loop compares without sign")
    if ((stride or 1) * factor).bit_length() >= bit_width(type):
        raise Decline("the longer step would overflow")

    def number(builder: Builder, value: int) -> Value:
        return builder.emit(arith.Constant.of(value, type))

    rewriter, split = rewriter.before(loop), loop.upper_bound
    if count is None or lower is None or stride is None:
        split, long_step = _bounds_at_run_time(loop, rewriter, factor)
    else:
        if count % factor:
            split = number(rewriter, lower + (count - count % factor) * stride)
        long_step = step if factor == 1 else number(rewriter, stride * factor)
    if split is not loop.upper_bound:
        rest = continue_in_copy(rewriter, loop)
        rewriter.update(rest, lower_bound=split)
        _dissolve_if_short(rest, rewriter)
    rewriter.update(loop, upper_bound=split, step=long_step)

    def counter_of(builder: Builder, copy: int) -> Value:
        ahead = builder.emit(arith.MulI.create(step, number(builder, copy)))
        return builder.emit(arith.AddI.create(loop.induction_variable, ahead))

    repeat_body(loop, rewriter, factor, counter_of)
    _dissolve_if_short(loop, rewriter)


def _bounds_at_run_time(loop: scf.For, builder: Builder, factor: int) -> tuple[Value, Value]:
    """Where the whole groups of iterations end, and the step from one to the next."""
    lower, upper, step = (Scalar(builder, each) for each in loop.operands[:3])
    # Past its end, the unsigned division would count iterations, unless it divides by 1.
    if constant_int(loop.step) != 1 and not is_at_most(loop.lower_bound, loop.upper_bound):
        upper = upper.max(lower)
    count = ((upper - lower + (step - 1)).unsigned / step).signed
    group = step.like(factor)
    end = lower + (count - count % group) * step
    return end.value, (step * group).value


def _dissolve_if_short(loop: scf.For, rewriter: Rewriter) -> None:
    count = trip_count(loop.lower_bound, loop.upper_bound, loop.step)
    if count == 0:
        rewriter.replace(loop, loop.inits)
    elif count == 1:
        arguments = [loop.lower_bound, *loop.inits]
        rewriter.replace(loop, rewriter.before(loop).inline_body(loop.body, arguments))
