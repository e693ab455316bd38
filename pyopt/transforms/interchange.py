"""Reorders the loops of a generic op."""

from collections.abc import Sequence

from pyopt.dialects import linalg
from pyopt.dialects.linalg.primitives import inverted
from pyopt.ir import AffineMap
from pyopt.rewrite import Decline, Rewriter
from pyopt.transforms.counters import recount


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
        recount(rewriter.before(index), [index], old_loops)
