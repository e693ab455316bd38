"""Reorders the loops of a generic op."""

from collections.abc import Sequence

from pyopt.dialects import affine, linalg
from pyopt.dialects.linalg.primitives import inverted
from pyopt.ir import AffineMap
from pyopt.rewrite import Decline, Rewriter


def interchange(op: linalg.Generic, rewriter: Rewriter, order: Sequence[int]) -> None:
    """Loop `i` becomes what loop `order[i]` was."""
    if sorted(order) != list(range(op.num_loops)):
        raise Decline(f"{list(order)} is not a permutation of its {op.num_loops} loops")
    old_loops = AffineMap.selecting(len(order), inverted(order))
    rewriter.update(
        op,
        indexing_maps=[map.compose(old_loops) for map in op.indexing_maps],
        iterator_types=[op.iterator_types[loop] for loop in order],
    )
    for index in op.index_ops:
        here = rewriter.before(index)
        counters = [here.emit(linalg.Index.create(loop)) for loop in range(op.num_loops)]
        selected = old_loops.with_results([old_loops.results[index.dim]])
        rewriter.replace(index, affine.Apply.create(selected, counters))
