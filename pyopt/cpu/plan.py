"""The sizes of a product's blocks and tiles. Nothing here builds an op."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pyopt.cpu.contraction import Contraction, Loops
from pyopt.cpu.target import Target
from pyopt.ir import DYNAMIC

_DEPTH = 384  # steps for each visit to a tile of the output, whose rows of `left` stay in L1
_PACKED_BYTES = 256 * 1024  # of `right` at a time: half of a small L2 cache
_MOST_ROWS = 8  # each row takes a general register for its address
_LATENCY = 10  # independent sums that keep two multiply-add units busy
_LARGE = 1 << 20  # what a dynamic size is taken for


class Plan(NamedTuple):
    tile_rows: int
    tile_columns: int
    block_columns: int
    block_depth: int  # along the outermost loop that is summed over; the others stay whole


def make_plan(product: Contraction, sizes: Sequence[int], bits: int, target: Target) -> Plan:
    def extent(loops: Loops, unknown: int = _LARGE) -> int:
        return math.prod(unknown if sizes[loop] == DYNAMIC else sizes[loop] for loop in loops)

    rows, columns = extent(product.rows), extent(product.columns)
    tile_rows, tile_columns = _best_tile(rows, columns, max(target.vector_bits // bits, 1), target)
    inner = extent(product.depth[1:], unknown=8)
    depth = _even_step(extent(product.depth[:1]), _DEPTH // inner)
    panels = _PACKED_BYTES * 8 // (bits * depth * inner * tile_columns)
    panels = _even_step(_ceildiv(columns, tile_columns), panels)
    return Plan(tile_rows, tile_columns, panels * tile_columns, depth)


def _best_tile(rows: int, columns: int, lanes: int, target: Target) -> tuple[int, int]:
    """Of the tiles that fit in the registers, the one that covers the output in the least time."""

    def time(tile: tuple[int, int]) -> tuple[int, int]:
        height, vectors = tile
        sums, loads = height * vectors, height + vectors
        count = _ceildiv(rows, height) * _ceildiv(columns, vectors * lanes)
        traffic = height + 3 * vectors  # the vectors come from the L2 cache
        return count * (8 * max(sums, loads, _LATENCY) + traffic), sums

    fitting = [
        (height, vectors)
        for height in range(1, _MOST_ROWS + 1)
        for vectors in (1, 2, 4)  # LLVM keeps only such rows in whole registers
        if height * vectors + vectors + 1 <= target.registers
    ]
    height, vectors = min(fitting, key=time, default=(1, 1))
    return height, vectors * lanes


def _even_step(total: int, most: int) -> int:
    """The step that takes as few blocks as `most` does, and leaves the last one fullest."""
    return _ceildiv(total, _ceildiv(total, max(most, 1)))


def _ceildiv(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)
