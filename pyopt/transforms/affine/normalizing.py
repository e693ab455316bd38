"""Makes loops count from 0 in steps of 1."""

from pyopt.dialects import affine
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.affine.counters import trip_counts
from pyopt.ir.affine import Constant, Dim
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.transforms.affine.nests import emit_apply, promote_single_iteration


@pattern
def normalize_for(loop: affine.For, rewriter: Rewriter, promote: bool = False) -> None:
    """for %i = 2 to 9 step 3 {use(%i)} -> for %j = 0 to 3 {use(%j * 3 + 2)}"""
    if promote and promote_single_iteration(loop, rewriter):
        return
    lower, step, counter = loop.lower, loop.step, loop.induction_variable
    if lower.constant == 0 and step == 1:
        raise Decline("the loop counts from 0 in steps of 1 already")
    if (counts := trip_counts(loop)) is None:
        raise Decline("the loop has several lower bounds, or never ends")
    rewriter.update(loop, lower=AffineValueMap.just(0), upper=counts.canonical(), step=1)
    original = lower.minus(AffineValueMap((Dim(0) * -step,), (counter,)))
    value = emit_apply(rewriter.at_start(loop.body), original)
    rewriter.replace_uses(counter, value, unless_in=value.owner)


@pattern
def normalize_parallel(loop: affine.Parallel, rewriter: Rewriter) -> None:
    """parallel (%i) = (2) to (9) step (3) {use(%i)}
    -> parallel (%j) = (0) to (3) {use(%j * 3 + 2)}
    """
    lower, steps, zeros = loop.lower, loop.steps, (Constant(0),) * len(loop.steps)
    if lower.results == zeros and set(steps) <= {1}:
        raise Decline("the loop counts from 0 in steps of 1 already")
    if max(*loop.lower_groups, *loop.upper_groups) > 1 or min(steps) < 1:
        raise Decline("a counter has several bounds on one side, or never ends")
    spans, inside = loop.upper.minus(lower), rewriter.at_start(loop.body)
    for counter, start, step in zip(loop.body.arguments, lower.results, steps, strict=True):
        expr = start + Dim(len(lower.dims)) * step
        value = emit_apply(inside, AffineValueMap((expr,), (*lower.dims, counter), lower.symbols))
        rewriter.replace_uses(counter, value, unless_in=value.owner)
    counts = (span.ceildiv(step) for span, step in zip(spans.results, steps, strict=True))
    rewriter.update(
        loop, lower=AffineValueMap(zeros), upper=spans.with_results(counts), steps=[1] * len(steps)
    )
