"""What `--convert-vector-to-scf` does: it leaves transfers of one row, and prints of one scalar."""

from pyopt.conversions.vector import permutations
from pyopt.conversions.vector.masked_ops import select_passthru
from pyopt.conversions.vector.printing import print_each_element
from pyopt.conversions.vector.transfer_loops import (
    loop_over_elements,
    loop_over_rows,
    unroll_transfer,
)
from pyopt.dialects.vector.canonicalize.masks import unmask
from pyopt.ir import Operation
from pyopt.rewrite import PatternSet, apply_greedily


def patterns(rank: int = 1, full_unroll: bool = False, on_tensors: bool = False) -> PatternSet:
    """`rank` is that of the transfers that are left."""
    by_rows = unroll_transfer if full_unroll else loop_over_rows
    return PatternSet(
        by_rows.configured(rank=max(rank, 0), on_tensors=on_tensors),
        [loop_over_elements] if rank == 1 else [],
        print_each_element,
    )


def convert_to_scf(root: Operation, rank: int, full_unroll: bool, on_tensors: bool) -> None:
    apply_greedily(root, PatternSet(unmask, select_passthru, permutations.patterns))
    apply_greedily(root, patterns(rank, full_unroll, on_tensors))
