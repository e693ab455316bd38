"""A transfer reads or writes a box of its base."""

from pyopt.dialects.vector.transfers import Transfer
from pyopt.ir.interfaces.subsets import Subset, subset_of
from pyopt.ir.types import TensorType


def box_of(op: Transfer) -> Subset | None:
    if op.vector_type.scalable:
        return None
    # A lane that is masked or out of bounds reads as padding, whatever was written.
    arrangement = None if op.mask or op.has_out_of_bounds_dim else op.permutation_map
    return Subset(op.base, op.vector, op.indices, op.chunk, [1] * len(op.indices), arrangement)


@subset_of
def of_transfer(op: Transfer) -> Subset | None:
    return box_of(op) if isinstance(op.base.type, TensorType) else None
