"""When a rewrite changes an op's loops, its `linalg.index` ops must go on counting the old ones."""

from collections.abc import Sequence

from pyopt.dialects import affine, linalg
from pyopt.ir import AffineMap, Value
from pyopt.rewrite import Rewriter


def recount(
    rewriter: Rewriter,
    indices: Sequence[linalg.Index],
    old_loops: AffineMap,
    symbols: Sequence[Value] = (),
) -> None:
    """Replace the index ops, at the rewriter's place. `old_loops` maps the new loops to theirs."""
    if not indices:
        return
    counters = [rewriter.emit(linalg.Index.create(loop)) for loop in range(old_loops.num_dims)]
    formulas = [old_loops.with_results([old_loops.results[index.dim]]) for index in indices]
    values = [rewriter.emit(affine.Apply.create(each, [*counters, *symbols])) for each in formulas]
    for index, value in zip(indices, values, strict=True):
        rewriter.replace(index, value)


def recount_all(
    rewriter: Rewriter, op: linalg.StructuredOp, old_loops: AffineMap, symbols: Sequence[Value] = ()
) -> None:
    recount(rewriter.at_start(op.body), op.index_ops, old_loops, symbols)
