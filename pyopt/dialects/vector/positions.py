"""Where a vector's elements lie. A position has an index for each of the leading dimensions."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product


def positions(shape: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Those of all the elements, in row-major order."""
    return product(*map(range, shape))


def offset_of(position: Sequence[int], shape: Sequence[int]) -> int:
    """How many elements come before the first one at the position."""
    return sum(index * math.prod(shape[dim + 1 :]) for dim, index in enumerate(position))


def position_of(offset: int, shape: Sequence[int]) -> list[int]:
    """The reverse of `offset_of`."""
    return [offset // math.prod(shape[dim + 1 :]) % size for dim, size in enumerate(shape)]


def box_offsets(starts: Sequence[int], sizes: Sequence[int], shape: Sequence[int]) -> Iterable[int]:
    """`offset_of` each element of a box, in row-major order."""
    spans = (range(start, start + size) for start, size in zip(starts, sizes, strict=True))
    return (offset_of(position, shape) for position in product(*spans))


def is_known_position(position: Sequence[int]) -> bool:
    """Whether no index is dynamic or poison."""
    return all(index >= 0 for index in position)
