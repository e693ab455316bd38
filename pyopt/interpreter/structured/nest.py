"""Loop nests, and the elements that a box of their iterations touches."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.indexing import evaluate_map, points
from pyopt.interpreter.machine import Frame
from pyopt.ir import AffineMap, Block
from pyopt.ir.permutations import inverted
from pyopt.runtime.arrays import Array, Draft
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import CannotRun

TILE_ELEMENTS = 1 << 20
"""The most that any scalar of a body may grow to. This is what bounds the memory of a run."""

Loops = frozenset[int]
"""A set of loops, by position."""


class Indexed(NamedTuple):
    operand: Array | Buffer
    map: AffineMap


class Nest(NamedTuple):
    """The body takes an element of each input, perhaps of each output too, and yields outputs."""

    body: Block
    extents: Sequence[int]
    inputs: Sequence[Indexed]
    outputs: Sequence[Indexed]

    @property
    def accesses(self) -> list[Indexed]:
        return [*self.inputs, *self.outputs]

    @property
    def loops(self) -> Loops:
        """Those that run more than once."""
        return frozenset(loop for loop, extent in enumerate(self.extents) if extent > 1)

    def writes_once(self, output: Indexed) -> Loops:
        """The loops along which no two iterations write the same element of the output."""
        bare = frozenset(output.map.selected_dims)
        compound = output.map.with_results(each for each in output.map.results if each.dims - bare)
        shape = [n if loop in compound.used_dims else 1 for loop, n in enumerate(self.extents)]
        if not compound.results or math.prod(shape) > math.prod(output.operand.shape):
            return bare
        positions = [
            np.broadcast_to(each, shape).ravel()
            for each in Tile(list(map(range, shape))).positions(compound)
        ]
        is_injective = np.unique(positions, axis=1).shape[1] == math.prod(shape)
        return bare | compound.used_dims if is_injective else bare


def loop_extents(accesses: Sequence[Indexed], frame: Frame) -> list[int]:
    """The size of the dimensions that each loop indexes directly, which must agree."""
    extents: dict[int, int] = {}
    message = (
        "finds size {actual} in dimension {dim} of operand {operand}, but its loop has {needed}"
    )
    for position, (operand, map) in enumerate(accesses):
        for dim, (loop, size) in enumerate(zip(map.dim_positions, operand.shape, strict=True)):
            if loop is not None:
                extent = extents.setdefault(loop, size)
                frame.require(size == extent, size, extent, message, dim=dim, operand=position)
    if any(map.num_symbols or map.num_dims != len(extents) for _, map in accesses):
        raise CannotRun("the shapes of its operands do not give the bounds of its loops")
    return [extents[loop] for loop in sorted(extents)]


class Tile:
    """A box of iterations."""

    def __init__(self, ranges: Sequence[range]) -> None:
        self.ranges = ranges
        self.shape = tuple(map(len, ranges))
        self.counters = np.ix_(*(np.arange(each.start, each.stop) for each in ranges))
        self._selections: dict[AffineMap, tuple[list[int], tuple[Any, ...]]] = {}

    def positions(self, map: AffineMap) -> tuple[Data, ...]:
        """For each result of the map, its value in every iteration."""
        axes = np.zeros((1,) * len(self.shape), np.int64)
        return tuple(axes + position for position in evaluate_map(map, self.counters))

    def read(self, array: Array, map: AffineMap, frame: Frame) -> Array:
        """The element that each iteration sees: a view where the map only selects loops."""
        if not map.is_projected_permutation:
            return array[self._checked_positions(array, map, frame)]
        return array.rearranged(lambda data: self._view(data, map))

    def write(self, draft: Draft, map: AffineMap, elements: Array, frame: Frame) -> None:
        """No two iterations may write the same element."""
        if not map.is_projected_permutation:
            draft[self._checked_positions(draft.current, map, frame)] = elements
        else:
            draft.write(lambda data, new: np.copyto(self._view(data, map), new), elements)

    def _checked_positions(self, array: Array, map: AffineMap, frame: Frame) -> tuple[Data, ...]:
        positions = self.positions(map)
        frame.check_bounds(positions, array.shape)
        return positions

    def _view(self, data: Data, map: AffineMap) -> Data:
        if map not in self._selections:
            self._selections[map] = self._selection(map)
        order, box = self._selections[map]
        return np.asarray(data.transpose(order)[box])

    def _selection(self, map: AffineMap) -> tuple[list[int], tuple[Any, ...]]:
        loops = map.selected_dims
        box = (
            slice(each.start, each.stop) if loop in loops else np.newaxis
            for loop, each in enumerate(self.ranges)
        )
        return inverted(loops), (*box, ...)


def tile_sizes(extents: Sequence[int], one_by_one: Loops, footprints: Iterable[Loops]) -> list[int]:
    """The sizes of a tile in which none of the footprints spans too many iterations."""
    sizes = [1 if loop in one_by_one else extent for loop, extent in enumerate(extents)]
    for loops in footprints:
        for outermost in sorted(loops):
            others = math.prod(sizes[loop] for loop in loops - {outermost})
            sizes[outermost] = max(min(sizes[outermost], TILE_ELEMENTS // others), 1)
    return sizes


def tiles(extents: Sequence[int], sizes: Sequence[int]) -> Iterator[Tile]:
    """Cover the iterations, in order."""
    for corner in points([range(0, n, size) for n, size in zip(extents, sizes, strict=True)]):
        spans = zip(corner, sizes, extents, strict=True)
        yield Tile([range(start, min(start + size, extent)) for start, size, extent in spans])
