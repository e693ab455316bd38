"""The subset of a tensor that a slice op reads or writes."""

from pyopt.dialects.tensor.slices import ExtractSlice, InsertSlice
from pyopt.ir.interfaces.subsets import Subset, subset_of


@subset_of
def of_slice(op: ExtractSlice | InsertSlice) -> Subset:
    return Subset(op.whole, op.part, *op.box)
