"""When a rewrite changes an op's loops, its `linalg.index` ops must go on counting the old ones.

Every rewrite comes here for that. They differ in how an old counter follows from the new ones.
"""

from collections.abc import Callable, Sequence

from pyopt.dialects import affine, arith, linalg, shaped
from pyopt.ir import AffineMap, Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.rewrite import Builder, Rewriter

OldCounter = Callable[[Builder, int], Mixed]
"""Computes the counter of the old loop with this number, inside the new loops."""


def recount(rewriter: Rewriter, op: linalg.StructuredOp, old_counter: OldCounter) -> None:
    """Compute each counter where its index op stood."""
    for index in op.index_ops:
        here = rewriter.before(index)
        rewriter.replace(index, here.as_value(old_counter(here, index.dim)))


def by_map(old_loops: AffineMap) -> OldCounter:
    """For loops that have been reordered. The map leads from the new loops to the old."""
    return lambda builder, loop: _applied(builder, old_loops, [loop], ())[0]


def by_tile(tile: shaped.Box) -> OldCounter:
    """For loops that start again from 0 in each tile."""

    def old_counter(builder: Builder, loop: int) -> Mixed:
        operands = [_counter(builder, loop), tile.offsets[loop], tile.strides[loop]]
        return affine.composed_apply(builder, Dim(0) * Dim(2) + Dim(1), operands)

    return old_counter


def by_digits(runs: Sequence[Sequence[int]], sizes: Sequence[Sequence[Mixed]] = ()) -> OldCounter:
    """For loops that have each become a run of loops with these sizes: several, one, or none."""

    def old_counter(builder: Builder, loop: int) -> Mixed:
        inner = [_counter(builder, each) for each in runs[loop][1:]]
        total: Mixed = _counter(builder, runs[loop][0]) if runs[loop] else 0
        for place, digit in enumerate(inner, 1):
            operands = [digit, total, sizes[loop][place]]
            total = affine.composed_apply(builder, Dim(0) + Dim(1) * Symbol(0), operands)
        return total

    return old_counter


def recount_at_start(
    rewriter: Rewriter, op: linalg.StructuredOp, old_loops: AffineMap, symbols: Sequence[Value] = ()
) -> None:
    """As `by_map`, but the formulas stand at the top of the body, and share the new counters."""
    if indices := op.index_ops:
        loops = [index.dim for index in indices]
        values = _applied(rewriter.at_start(op.body), old_loops, loops, symbols)
        for index, value in zip(indices, values, strict=True):
            rewriter.replace(index, value)


def recount_merged(
    rewriter: Rewriter,
    op: linalg.StructuredOp,
    runs: Sequence[Sequence[int]],
    sizes: Sequence[Mixed],
) -> None:
    """For runs of loops that have each become one. The top of the body divides its counter."""
    indices, start, old = op.index_ops, rewriter.at_start(op.body), {}
    for number, run in enumerate(runs):
        rest = _counter(start, number)
        for loop in reversed(run[1:]):
            size = start.as_value(sizes[loop])
            old[loop] = start.emit_folded(arith.RemSI.create(rest, size))
            rest = start.emit_folded(arith.DivSI.create(rest, size))
        old[run[0]] = rest
    for index in indices:
        rewriter.replace(index, old[index.dim])


def _counter(builder: Builder, loop: int) -> Value:
    return builder.emit(linalg.Index.create(loop))


def _applied(
    builder: Builder, old_loops: AffineMap, loops: Sequence[int], symbols: Sequence[Value]
) -> list[Value]:
    operands = [*(_counter(builder, loop) for loop in range(old_loops.num_dims)), *symbols]
    formulas = [old_loops.permuted([loop]) for loop in loops]
    return [builder.emit(affine.Apply.create(each, operands)) for each in formulas]
