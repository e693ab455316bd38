"""The constraints that several families of memref ops share."""

from pyopt.dialects.memref.layout import find_layout
from pyopt.ir.constraints import ANY, I64, MEMREF, TypeConstraint, shaped_of
from pyopt.ir.types import MemRefType

ALIGNMENT = I64.where(
    "whose value is positive and whose value is a power of two > 0",
    lambda value: value > 0 and value.bit_count() == 1,
)
STRIDED_MEMREF = TypeConstraint(
    f"strided {MEMREF.description}",
    lambda type: isinstance(type, MemRefType) and find_layout(type) is not None,
    kind=MemRefType,
)

STATIC_MEMREF = TypeConstraint(
    f"statically shaped {MEMREF.description}",
    lambda type: isinstance(type, MemRefType) and type.is_static,
    kind=MemRefType,
)


def one_dimensional(element: TypeConstraint = ANY) -> TypeConstraint:
    memref = shaped_of(MemRefType, "1D memref", element)
    return TypeConstraint(
        memref.description,
        lambda type: isinstance(type, MemRefType) and type.rank == 1 and memref.accepts(type),
        kind=MemRefType,
    )
