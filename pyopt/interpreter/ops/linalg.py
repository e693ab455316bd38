"""The linalg dialect. Every structured op runs from its indexing maps and body alone."""

import math
from collections.abc import Sequence

import numpy as np

from pyopt.dialects import linalg
from pyopt.interpreter.machine import Frame, runs, runs_lanewise
from pyopt.interpreter.structured import Indexed, Nest, loop_extents, run_nest
from pyopt.ir import AffineMap, Block, Value
from pyopt.ir.permutations import inverted
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import FloatType, element_type, shape_of
from pyopt.runtime.arrays import Array, Draft, either
from pyopt.runtime.dtypes import convert, widened
from pyopt.runtime.errors import CannotRun


@runs
def _structured(op: linalg.StructuredOp, frame: Frame) -> list[Array]:
    body, inputs, inits, maps = frame.machine.once(_parts, op)
    accesses = list(map(Indexed, frame.all(inputs + inits), maps))
    extents, count = loop_extents(accesses, frame), len(inputs)
    return run_nest(Nest(body, extents, accesses[:count], accesses[count:]), frame)


def _parts(op: linalg.StructuredOp) -> tuple[Block, list[Value], list[Value], Sequence[AffineMap]]:
    inputs, inits, maps = list(op.inputs), list(op.inits), op.indexing_maps
    ranks = (len(shape_of(each.type)) for each in inputs + inits)
    if any(rank != len(map.results) for rank, map in zip(ranks, maps, strict=False)):
        raise CannotRun("the ranks of its operands are not those of its indexing maps")
    return op.body, inputs, inits, maps


@runs_lanewise
def _index(op: linalg.Index, frame: Frame) -> Array:
    assert op.block
    return Array.of_indices(frame.iterations[op.block][op.dim])


@runs
def _softmax(op: linalg.Softmax, frame: Frame) -> Array | None:
    source, element, axis = frame.array(op.input), element_type(op.init.type), op.dimension
    if not isinstance(element, FloatType):
        raise CannotRun("it has a meaning on floats alone")
    frame.check_shape(source.shape, frame[op.init].shape)
    numbers = widened(source.data)
    powers = np.exp(numbers - numbers.max(axis, keepdims=True, initial=-np.inf))
    undefined = source.undefined_along([axis])
    result = Array(convert(powers / powers.sum(axis, keepdims=True), element), undefined)
    if op.results:
        return result
    frame.buffer(op.init).write(result)
    return None


class _Tiling:
    """Between an unpacked tensor and a packed one lies the first, padded to whole tiles."""

    def __init__(
        self, op: linalg.Relayout, unpacked: Sequence[int], packed: Sequence[int], frame: Frame
    ) -> None:
        rank, tiles = len(unpacked), frame.integers(op.tiles)
        frame.check_shape(packed[rank:], tiles)
        self.inside = tuple(map(slice, unpacked))
        self.padded: list[int] = []
        self.order: list[int] = []  # the packed dimensions, each tile right after its outer one
        for dim, size in enumerate(unpacked):
            dims = [op.outer_order.index(dim)]
            dims += [rank + tile for tile, tiled in enumerate(op.inner_dims_pos) if tiled == dim]
            outer, tile = packed[dims[0]], math.prod(packed[each] for each in dims[1:])
            frame.require(tile > 0, tile, 1, "is given a tile of size {actual}")
            # The misfit is counted in elements, which tells the search for sizes more than tiles.
            message = "finds {tiles} tiles along dimension {dim}, where it needs {enough}"
            enough = ceildiv(size, tile)
            frame.require(
                outer == enough, outer * tile, size, message, tiles=outer, dim=dim, enough=enough
            )
            self.padded.append(outer * tile)
            self.order += dims


@runs
def _pack(op: linalg.Pack, frame: Frame) -> Array:
    source, packed = frame.array(op.source), frame[op.dest].shape
    tiling = _Tiling(op, source.shape, packed, frame)
    if op.padding_value:
        padded = Draft(frame.array(op.padding_value).broadcast(tiling.padded))
        padded[tiling.inside] = source
        source = padded.finish()
    frame.check_shape(source.shape, tiling.padded)
    split = source.reshape([packed[dim] for dim in tiling.order])
    return split.transpose(inverted(tiling.order))


@runs
def _unpack(op: linalg.UnPack, frame: Frame) -> Array:
    source = frame.array(op.source)
    tiling = _Tiling(op, frame[op.dest].shape, source.shape, frame)
    return source.transpose(tiling.order).reshape(tiling.padded)[tiling.inside]


def _transformed(op: linalg.WinogradTransform, tiles: Array, scale: int = 1) -> Array:
    """The first two axes are those of a tile."""
    if not isinstance(element := op.source.ranked_type.element, FloatType):
        raise CannotRun("it has a meaning on floats alone")
    numbers = widened(tiles.data)
    matrix = np.array(op.matrix, numbers.dtype) * scale
    for axis in op.axes:
        numbers = np.moveaxis(np.tensordot(matrix, numbers, (1, axis)), 0, axis)
    return Array(convert(numbers, element), tiles.undefined_along(op.axes))


@runs
def _winograd_filter(op: linalg.WinogradFilterTransform, frame: Frame) -> Array:
    tiles = _transformed(op, frame.array(op.source).transpose([1, 2, 3, 0]))
    frame.check_shape(frame[op.init].shape, tiles.shape)
    return tiles


@runs
def _winograd_input(op: linalg.WinogradInputTransform, frame: Frame) -> Array:
    image, steps = frame.array(op.source), op.sides(op.algorithm.m)
    sides, counts = op.sides(op.algorithm.tile), frame[op.init].shape[2:4]
    rows, columns = (
        np.arange(side)[:, None] + step * np.arange(count)
        for side, step, count in zip(sides, steps, counts, strict=True)
    )
    frame.check_bounds([rows, columns], image.shape[1:3])
    windows = image.transpose([1, 2, 0, 3])[rows[:, None, :, None], columns[None, :, None, :]]
    tiles = _transformed(op, windows)
    frame.check_shape(frame[op.init].shape, tiles.shape)
    return tiles


@runs
def _winograd_output(op: linalg.WinogradOutputTransform, frame: Frame) -> Array:
    source, before = frame.array(op.source), frame.array(op.init)
    frame.check_shape(source.shape[:2], op.sides(op.algorithm.tile))
    tiles = _transformed(op, source, op.algorithm.scale)
    height, width, rows, columns, images, filters = tiles.shape
    frame.check_shape(before.shape, shape := [images, rows * height, columns * width, filters])
    image = tiles.transpose([4, 2, 0, 3, 1, 5]).reshape(shape)
    total = convert(widened(before.data) + widened(image.data), op.init.ranked_type.element)
    return Array(total, either([before.undefined, image.undefined]))
