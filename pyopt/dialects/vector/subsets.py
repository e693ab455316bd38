"""A transfer on a tensor reads or writes a box of it."""

from pyopt.dialects.vector.transfers import Transfer
from pyopt.ir.interfaces.subsets import Subset, subset_of
from pyopt.ir.types import TensorType


@subset_of
def of_transfer(op: Transfer) -> Subset | None:
    if not isinstance(op.base.type, TensorType) or op.vector_type.scalable:
        return None
    lanes = dict(zip(op.permutation_map.dim_positions, op.vector_type.shape, strict=False))
    sizes = [lanes.get(dim, 1) for dim in range(len(op.indices))]
    # A lane that is masked or out of bounds reads as padding, whatever was written.
    arrangement = None if op.mask or op.may_overrun else op.permutation_map
    return Subset(op.base, op.vector, op.indices, sizes, [1] * len(sizes), arrangement)
