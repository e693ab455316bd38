"""The constraints that several families of memref ops share."""

from pyopt.dialects.memref.layout import find_layout
from pyopt.ir.attribute_kinds import I64
from pyopt.ir.constraints import ANY, MEMREF, TypeConstraint, shaped_of
from pyopt.ir.types import MemRefType

ALIGNMENT = I64.where(
    "whose value is positive and whose value is a power of two > 0",
    lambda value: value > 0 and value.bit_count() == 1,
)
STRIDED_MEMREF = MEMREF.where(
    f"strided {MEMREF.description}", lambda type: find_layout(type) is not None
)
STATIC_MEMREF = MEMREF.where(f"statically shaped {MEMREF.description}", lambda type: type.is_static)


def one_dimensional(element: TypeConstraint = ANY) -> TypeConstraint:
    memref = shaped_of(MemRefType, "1D memref", element)
    return memref.where(memref.description, lambda type: type.rank == 1)
