"""Shapes of which only a part may be known, and arithmetic on their sizes."""

from collections.abc import Callable, Iterable

from pyopt.ir import DYNAMIC, Type, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import TensorType, UnrankedTensorType

Shape = tuple[int, ...] | None
"""None where even the rank is unknown."""


def known_shape(value: Value) -> Shape:
    return value.type.shape if isinstance(value.type, TensorType) else None


def sizes_of(value: Value, rank: int) -> tuple[int, ...]:
    """For a value that must have this rank, even if its type does not say so."""
    return known_shape(value) or (DYNAMIC,) * rank


def tensor_type(shape: Shape, element: Type) -> Type:
    return UnrankedTensorType(element) if shape is None else TensorType(shape, element)


def first_known(*sizes: int) -> int:
    """Of sizes that must be equal."""
    return next((size for size in sizes if size != DYNAMIC), DYNAMIC)


def if_known(formula: Callable[..., int], *sizes: int) -> int:
    return DYNAMIC if DYNAMIC in sizes else formula(*sizes)


def sizes_agree(*sizes: int) -> bool:
    return len({*sizes} - {DYNAMIC}) <= 1


def spell_shape(sizes: Iterable[int]) -> str:
    return f"[{', '.join('?' if size == DYNAMIC else str(size) for size in sizes)}]"


def constant_integers(value: Value) -> tuple[int, ...] | None:
    """The numbers in a `!tosa.shape` or a short tensor, if it is a constant."""
    constant = value.constant
    if isinstance(constant, DenseElementsAttr) and constant.is_listable:
        return constant.listed()
    return None
