"""Reorders the loops of a generic op."""

from collections.abc import Sequence

from pyopt.analysis.reductions import check_loop_order
from pyopt.dialects import linalg
from pyopt.ir import AffineMap
from pyopt.ir.permutations import inverted, permuted
from pyopt.rewrite import Rewriter
from pyopt.transforms.linalg.counters import by_map, recount


def interchange(op: linalg.Generic, rewriter: Rewriter, order: Sequence[int]) -> None:
    """Loop `i` becomes what loop `order[i]` was. The order is a permutation of all the loops."""
    check_loop_order(op, order)
    old_loops = AffineMap.selecting(len(order), inverted(order))
    rewriter.update(
        op,
        indexing_maps=[map.compose(old_loops) for map in op.indexing_maps],
        iterator_types=permuted(op.iterator_types, order),
    )
    recount(rewriter, op, by_map(old_loops))
