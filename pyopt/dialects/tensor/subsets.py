"""A slice is the plainest part of a tensor."""

from pyopt.dialects.tensor.slices import ExtractSlice, InsertSlice
from pyopt.ir.interfaces.subsets import Subset, subset_of


@subset_of
def of_slice(op: ExtractSlice | InsertSlice) -> Subset:
    return Subset(op.whole, op.part, *op.box)
