"""What the vector ops share: constraints on their types, and questions about those types."""

from collections.abc import Iterable
from typing import NamedTuple

from pyopt.ir import Operation, Type, Value
from pyopt.ir.attribute_kinds import I64, array_of
from pyopt.ir.constraints import ANY, I1, TypeConstraint, shaped_of
from pyopt.ir.traits import Trait, holds
from pyopt.ir.types import VectorType, element_type, i1

POISON_INDEX = -1
"""A position that selects no element, and so gives poison."""

I64_LIST = array_of(I64, "64-bit integer array attribute")


def vector_of(
    element: TypeConstraint = ANY, *, least_rank: int = 0, fixed: bool = False
) -> TypeConstraint:
    whole = shaped_of(VectorType, "fixed-length vector" if fixed else "vector", element)
    return whole.where(
        whole.description, lambda type: type.rank >= least_rank and not (fixed and type.scalable)
    )


VECTOR = vector_of()
FIXED_VECTOR = vector_of(fixed=True)
NONSCALAR_VECTOR = vector_of(least_rank=1)
MASK = vector_of(I1, least_rank=1)


class Extent(NamedTuple):
    """One dimension of a vector."""

    size: int
    is_scalable: bool = False

    def __str__(self) -> str:
        return f"[{self.size}]" if self.is_scalable else str(self.size)


def vector_type(value: Value) -> VectorType:
    """The type of a value that is known to be a vector."""
    assert isinstance(value.type, VectorType), value.type
    return value.type


def extents(type: Type) -> list[Extent]:
    """The dimensions of a vector. A scalar has none."""
    if not isinstance(type, VectorType):
        return []
    return [Extent(size, dim in type.scalable) for dim, size in enumerate(type.shape)]


def from_extents(dimensions: Iterable[Extent], element: Type) -> VectorType:
    listed = list(dimensions)
    scalable = frozenset(dim for dim, extent in enumerate(listed) if extent.is_scalable)
    return VectorType(tuple(extent.size for extent in listed), element, scalable)


def select_dims(type: VectorType, dims: Iterable[int]) -> VectorType:
    """The vector that has these dimensions of another, in this order."""
    every = extents(type)
    return from_extents((every[dim] for dim in dims), type.element)


def vector_or_scalar(type: VectorType) -> Type:
    """What extraction and reduction give in place of a vector of rank 0."""
    return type if type.rank else type.element


def part_type(type: VectorType, depth: int = 1) -> Type:
    """The type of the element or the smaller vector that `depth` indices select."""
    return vector_or_scalar(select_dims(type, range(depth, type.rank)))


def mask_type(type: VectorType) -> VectorType:
    return type.with_element(i1)


def keeps_element(summary: str, position: int = 0) -> Trait:
    """The operand at this position has the element type of the result."""

    def condition(op: Operation) -> bool:
        return element_type(op.operands[position].type) is element_type(op.results[0].type)

    return holds(f"{summary} have same element type", condition)
