"""Chooses tile sizes from how much memory a nest touches, by upstream's rule of thumb."""

import math
from collections import defaultdict
from collections.abc import Sequence

from pyopt.dialects import affine
from pyopt.dialects.affine.counters import facts_about, trip_count
from pyopt.ir import DYNAMIC, Operation, Type, Value
from pyopt.ir.affine.ranges import UNBOUNDED, Range, evaluate_range
from pyopt.ir.data_layout import store_size
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import FloatType, IntegerType, MemRefType, element_type

DEFAULT_TILE_SIZE = 4


def sizes_for_cache(nest: Sequence[affine.For], cache_bytes: int) -> list[int]:
    """Their product is how many times too large the nest is for the cache."""
    if not cache_bytes:
        return [1] * len(nest)
    if (footprint := _footprint(nest[0])) is None:
        sizes = [DEFAULT_TILE_SIZE] * len(nest)
    else:
        excess = max(1, ceildiv(footprint, cache_bytes))
        sizes = [int(excess ** (1 / len(nest)))] * (len(nest) - 1)
        sizes.append(max(1, excess // math.prod(sizes)))
    return list(map(_dividing_size, nest, sizes))


def _dividing_size(loop: affine.For, size: int) -> int:
    """A size near this one that leaves no partial tile."""
    if not (count := trip_count(loop)):
        return size
    largest = min(size, max(1, count // 2), _MAX_SIZE)
    return next(each for each in range(largest, 0, -1) if count % each == 0)


_MAX_SIZE = 1 << 20  # so that the search for a divisor is quick


def _footprint(root: Operation) -> int | None:
    """The bytes in a box around what is touched of each buffer."""
    ranges: dict[Value, list[list[Range]]] = defaultdict(list)
    for op in root.walk(affine.AffineAccess):
        subscripts = op.subscripts.composed()
        facts = facts_about(subscripts)
        ranges[op.memref].append([evaluate_range(each, facts) for each in subscripts.results])
    total = 0
    for buffer, accesses in ranges.items():
        type = buffer.ranked_type
        factors = [bytes_of(type.element), *map(_extent, type.shape, zip(*accesses, strict=True))]
        if None in factors:
            return None
        total += math.prod(factor or 0 for factor in factors)
    return total


def _extent(size: int, ranges: Sequence[Range]) -> int | None:
    extent = max(each.high for each in ranges) - min(each.low for each in ranges) + 1
    if size == DYNAMIC:
        return extent if extent < UNBOUNDED // 2 else None
    return min(size, extent)


def bytes_of(element: Type) -> int | None:
    """As in mlir-opt, only integers, floats and vectors of them are measured."""
    is_measured = isinstance(element_type(element), IntegerType | FloatType)
    return store_size(element) if is_measured and not isinstance(element, MemRefType) else None
