"""Rearranges lists by position. In a permutation, place `i` takes what was at `order[i]`."""

from collections.abc import Container, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def is_permutation(order: Sequence[int]) -> bool:
    return sorted(order) == list(range(len(order)))


def inverted(order: Sequence[int]) -> list[int]:
    """The order that sorts these numbers, and so undoes them if they are a permutation."""
    return sorted(range(len(order)), key=order.__getitem__)


def permuted(items: Sequence[T], order: Sequence[int]) -> list[T]:
    return [items[position] for position in order]


def without(items: Iterable[T], positions: Container[int]) -> list[T]:
    return [item for position, item in enumerate(items) if position not in positions]


def right_aligned(sizes: Sequence[int], rank: int) -> tuple[int, ...]:
    """These sizes for the last of `rank` dimensions, and 1 for the others."""
    return (*[1] * rank, *sizes)[len(sizes) :]
