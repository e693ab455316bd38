"""How a structured op's indexing maps must agree with its operands.

Real IR repeats a few hundred combinations, so each is worked out once.
"""

from collections.abc import Sequence
from functools import lru_cache

from pyopt.ir import DYNAMIC, AffineMap, Type
from pyopt.ir.affine import Dim
from pyopt.ir.types import MemRefType, TensorType

Maps = tuple[AffineMap, ...]

_INDEXED = TensorType | MemRefType


def indexed_shape(type: Type) -> tuple[int, ...]:
    """The shape of a tensor or memref. Anything else, even a vector, is a single element."""
    return type.shape if isinstance(type, _INDEXED) else ()


def indexed_element(type: Type) -> Type:
    return type.element if isinstance(type, _INDEXED) else type


@lru_cache(4096)
def indexed_elements(types: tuple[Type, ...]) -> tuple[Type, ...]:
    return tuple(map(indexed_element, types))


@lru_cache(4096)
def loop_sources(maps: Maps) -> tuple[tuple[int, int], ...] | None:
    """For each loop, the first operand and dimension that it indexes alone, if all have one."""
    firsts: dict[int | None, tuple[int, int]] = {}
    for operand, map in enumerate(maps):
        for dimension, loop in enumerate(map.dim_positions):
            firsts.setdefault(loop, (operand, dimension))
    loops = range(maps[0].num_dims if maps else 0)
    return tuple(firsts[loop] for loop in loops) if all(i in firsts for i in loops) else None


@lru_cache(4096)
def loop_sizes(maps: Maps, types: tuple[Type, ...]) -> tuple[int, ...]:
    return tuple([indexed_shape(types[operand])[i] for operand, i in loop_sources(maps) or ()])


@lru_cache(4096)
def find_mismatch(maps: Maps, num_loops: int, types: tuple[Type, ...]) -> str | None:
    """Why these maps cannot index operands of these types, if they cannot."""
    if len(maps) != len(types):
        return (
            f"expected the number of indexing_map ({len(maps)}) to be equal to the number of "
            f"input/output operands ({len(types)})"
        )
    for number, (map, type) in enumerate(zip(maps, types, strict=True)):
        if map.num_symbols:
            return f"unexpected symbols in indexing_map #{number}"
        if (rank := len(indexed_shape(type))) != len(map.results):
            return (
                f"expected operand #{number} rank ({rank}) to match the result rank of "
                f"indexing_map ({len(map.results)})"
            )
    if not maps or loop_sources(maps) is None:
        results = [result for map in maps for result in map.results]
        joined = AffineMap.of(maps[0].num_dims if maps else 0, results)
        return f"invalid indexing maps are non-invertible: ({joined.body})"
    sizes = loop_sizes(maps, types)
    is_static = DYNAMIC not in sizes and all(map.num_dims == len(sizes) for map in maps)
    if is_static and (fault := _find_overrun(maps, sizes, types)):
        return fault
    for number, map in enumerate(maps):
        if map.num_dims != num_loops:
            return (
                f"expected indexing_map #{number} to have {num_loops} dim(s) "
                "to match the number of loops"
            )
    return None


def _find_overrun(maps: Maps, sizes: Sequence[int], types: Sequence[Type]) -> str | None:
    """Looks at the first and the last iteration only."""
    corners = [0] * len(sizes), [size - 1 for size in sizes]
    for number, (map, type) in enumerate(zip(maps, types, strict=True)):
        for i, (index, size) in enumerate(zip(map.results, indexed_shape(type), strict=True)):
            if size in (DYNAMIC, 0):
                continue
            try:
                low, high = sorted(index.evaluate(corner) for corner in corners)
            except ZeroDivisionError:
                return f"division by zero at expression #{i} in {map.body}"
            if low < 0:
                return f"unexpected result less than 0 at expression #{i} in {map.body}"
            is_exact = isinstance(index, Dim)
            if high >= size or (is_exact and high + 1 != size):
                bound = high + 1 if is_exact else f"greater than or equal to {high + 1}"
                return (
                    f"inferred input/output operand #{number} has shape's dimension #{i} "
                    f"to be {bound}, but found {size}"
                )
    return None
