"""Tiles an `scf.parallel`."""

from collections.abc import Sequence

from pyopt.analysis.ranges import fits_in, is_at_most
from pyopt.dialects import affine, scf
from pyopt.dialects.scalar import Scalar
from pyopt.ir import AffineMap, Value
from pyopt.ir.affine import Dim
from pyopt.ir.interfaces import Counter
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import i1
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter, pattern

_LEFT_OF_TILE = AffineMap.of(3, [Dim(0), Dim(1) - Dim(2)])


@pattern
def tile_parallel_loop(
    op: scf.Parallel, rewriter: Rewriter, sizes: Sequence[int], guarded: bool
) -> None:
    """parallel (%i) = (0) to (%n) { f(%i) }

    -> parallel (%t) = (0) to (%n) step (4) { parallel (%i) = (0) to (min(4, %n - %t)) f(%i + %t) }

    With `guarded`, every tile is whole, and an `scf.if` skips what lies past the bounds.
    """
    if len(op.walk(scf.Parallel)) > 1:
        raise Decline("it holds another scf.parallel")
    if op.results:
        raise Decline("it has reductions")
    sizes = [*sizes, *[1] * op.rank][: op.rank]
    strides = zip(map(constant_int, op.steps), sizes, strict=True)
    if not all(fits_in((step or 1) * size, 63) for step, size in strides):
        raise Decline("the step between tiles would overflow")
    are_whole = list(map(_has_whole_tiles, op.counters(), sizes))
    needs_guard = guarded and not all(are_whole)

    zero, *factors = map(rewriter.constant, [0, *sizes])
    spans = [(Scalar(rewriter, a) * b).value for a, b in zip(op.steps, factors, strict=True)]
    outer = rewriter.insert(scf.Parallel.create(op.lower_bounds, op.upper_bounds, spans))
    tile, starts = rewriter.at_start(outer.body), outer.induction_variables
    ends = [
        span if is_whole or guarded else tile.emit(affine.Min.create(_LEFT_OF_TILE, [span, *rest]))
        for is_whole, span, *rest in zip(are_whole, spans, op.upper_bounds, starts, strict=True)
    ]
    inner = tile.insert(scf.Parallel.create([zero] * op.rank, ends, op.steps))
    body = rewriter.at_start(inner.body)
    pairs = zip(inner.induction_variables, starts, strict=True)
    indices = [(Scalar(body, offset) + start).value for offset, start in pairs]
    if needs_guard:
        guard = body.insert(scf.If.create(_is_in_bounds(body, outer, inner)))
        body = body.before(guard.then_yield)
    body.inline_body(op.body, indices)
    rewriter.erase(op)


def _has_whole_tiles(counter: Counter, size: int) -> bool:
    lower, upper, step = (None if each is None else constant_int(each) for each in counter[1:])
    if lower is None or upper is None or not step:
        return False
    return ceildiv(upper - lower, step) % size == 0


def _is_in_bounds(builder: Builder, outer: scf.Parallel, inner: scf.Parallel) -> Value:
    holds = Scalar.constant(builder, 1, i1)
    for dim, counter in enumerate(inner.induction_variables):
        offset, step = Scalar(builder, counter), inner.steps[dim]
        if constant_int(step) == 1:  # mlir-opt multiplies by any step, though the counter has it
            offset *= step
        index = offset + outer.induction_variables[dim]
        index = index.unsigned if is_at_most(0, outer.lower_bounds[dim]) else index
        holds &= index < outer.upper_bounds[dim]
    return holds.value
