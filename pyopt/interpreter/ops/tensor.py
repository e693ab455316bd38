"""The tensor dialect."""

import numpy as np

import pyopt.interpreter.ops.shaped  # noqa: F401 - the meanings that tensor and memref share
from pyopt.dialects import tensor
from pyopt.interpreter.machine import Frame, runs, runs_lanewise
from pyopt.interpreter.ops.shaped import box_of, part_shape, reshaped
from pyopt.interpreter.structured import Indexed, Nest, run_nest
from pyopt.interpreter.versions import Selection, inserted
from pyopt.ir import DYNAMIC, AffineMap
from pyopt.ir.types import element_type
from pyopt.runtime.arrays import Array, Draft, concatenate
from pyopt.runtime.dtypes import Data, dtype_of, from_bits, to_bits
from pyopt.runtime.errors import Fault

# Making tensors.


@runs
def _empty(op: tensor.Empty, frame: Frame) -> Array:
    return Array.unset(frame.sizes(op.sizes), op.result.ranked_type.element)


@runs
def _splat(op: tensor.Splat, frame: Frame) -> Array:
    dtype_of(op.scalar.type)  # refuses what is not a number
    return frame.array(op.scalar).broadcast(frame.sizes(op.sizes))


@runs
def _from_elements(op: tensor.FromElements, frame: Frame) -> Array:
    type = op.result.ranked_type
    parts = [Array.unset([0], type.element), *(each[None] for each in frame.all(op.elements))]
    return concatenate(parts).reshape(type.shape)


@runs
def _concat(op: tensor.Concat, frame: Frame) -> Array:
    parts = frame.all(op.inputs)
    others = [DYNAMIC if dim == op.dim else size for dim, size in enumerate(parts[0].shape)]
    for part in parts:
        frame.check_shape(part.shape, others)
    joined = concatenate(parts, op.dim)
    frame.check_type(joined.shape, op.result.type)
    return joined


@runs
def _generate(op: tensor.Generate, frame: Frame) -> list[Array]:
    shape = frame.sizes(op.sizes)
    counters = [
        Indexed(Array.of_indices(np.arange(size)), AffineMap.selecting(len(shape), [dim]))
        for dim, size in enumerate(shape)
    ]
    output = Indexed(Array.unset(shape, op.yielded.type), AffineMap.identity(len(shape)))
    return run_nest(Nest(op.body, shape, counters, [output]), frame)


@runs
def _pad(op: tensor.Pad, frame: Frame) -> Array:
    """The body runs for the new elements alone, in one loop over their positions."""
    source, low, high = frame.array(op.source), frame.sizes(op.low), frame.sizes(op.high)
    shape = frame.sizes(map(sum, zip(low, source.shape, high, strict=True)))
    frame.check_type(shape, op.result.type)
    if not shape:
        return source
    inside = tuple(slice(start, start + n) for start, n in zip(low, source.shape, strict=True))
    is_new = np.ones(shape, bool)
    is_new[inside] = False
    border, each = np.nonzero(is_new), AffineMap.identity(1)
    positions = [Indexed(Array.of_indices(indices), each) for indices in border]
    output = Indexed(Array.unset(border[0].shape, op.yielded.type), each)
    padded = Draft(Array(np.zeros(shape, source.data.dtype)))
    padded[inside] = source
    (padded[border],) = run_nest(Nest(op.body, border[0].shape, positions, [output]), frame)
    return padded.finish()


# The same elements under another type.


@runs
def _cast(op: tensor.Cast, frame: Frame) -> Array:
    frame.check_type(frame[op.source].shape, op.result.type)
    return frame.array(op.source)


@runs
def _bitcast(op: tensor.Bitcast, frame: Frame) -> Array:
    source = frame.array(op.source)
    frame.check_type(source.shape, op.result.type)
    bits = to_bits(source.data, element_type(op.source.type))
    return Array(from_bits(bits, element_type(op.result.type)), source.undefined)


@runs
def _reshape(op: tensor.CollapseShape | tensor.ExpandShape | tensor.Reshape, frame: Frame) -> Array:
    return frame.array(op.source).reshape(reshaped(op, frame))


# Elements and slices.


@runs_lanewise
def _extract(op: tensor.Extract, frame: Frame) -> Array:
    source = frame.array(op.source)
    return source[frame.indices(op.indices, source.shape)]


@runs
def _insert(op: tensor.Insert, frame: Frame) -> Array:
    dest = frame.array(op.dest)
    return inserted(frame[op.scalar], dest, frame.indices(op.indices, dest.shape))


def _selection(box: tuple[list[int], list[int], list[int]]) -> Selection:
    """Slices where they can express the box, since those make a view."""
    dims = zip(*box, strict=True)
    if min([1, *box[1], *box[2]]) > 0:
        return tuple([slice(first, first + size * step, step) for first, size, step in dims])
    return np.ix_(*(first + step * np.arange(size) for first, size, step in dims))


@runs
def _extract_slice(op: tensor.ExtractSlice, frame: Frame) -> Array:
    box, shape = box_of(op, frame), part_shape(op, frame)
    if 0 in shape:
        return Array.unset(shape, op.result.ranked_type.element)
    return frame.array(op.source)[_selection(box)].reshape(shape)


def placed_slice(op: tensor.SliceInsertion, frame: Frame) -> tuple[Array, Selection] | None:
    """What is inserted, in the rank of the whole, and where. None if it is empty."""
    box, part = box_of(op, frame), frame.array(op.source)
    frame.check_shape(part.shape, part_shape(op, frame))
    return None if 0 in part.shape else (part.reshape(box[1]), _selection(box))


@runs
def _insert_slice(op: tensor.InsertSlice, frame: Frame) -> Array:
    dest, placed = frame.array(op.dest), placed_slice(op, frame)
    return inserted(placed[0], dest, placed[1]) if placed else dest


def _slices_at(op: tensor.Gather | tensor.Scatter, whole: Array, frame: Frame) -> tuple[Data, ...]:
    """Positions with the axes of the coordinate list, then one for each dimension of the whole."""
    coordinates = np.moveaxis(frame.array(op.indices).defined().astype(np.int64), -1, 0)
    frame.check_bounds(list(coordinates), [whole.shape[dim] for dim in op.dims])
    positions = list(np.ix_(*map(np.arange, whole.shape)))
    for dim, chosen in zip(op.dims, coordinates, strict=True):
        positions[dim] = chosen.reshape(chosen.shape + (1,) * len(whole.shape))
    return tuple(positions)


def _without_unit_dims(
    op: tensor.Gather | tensor.Scatter, shape: tuple[int, ...], rank: int
) -> list[int]:
    """The slices' shape in the form, with or without the indexed dimensions, that has this rank."""
    listed = op.indices.ranked_type.rank - 1
    return [n for dim, n in enumerate(shape) if len(shape) == rank or dim - listed not in op.dims]


@runs
def _gather(op: tensor.Gather, frame: Frame) -> Array:
    slices = frame.array(op.source)[_slices_at(op, frame[op.source], frame)]
    return slices.reshape(_without_unit_dims(op, slices.shape, op.result.ranked_type.rank))


@runs
def _scatter(op: tensor.Scatter, frame: Frame) -> Array:
    source, positions = frame.array(op.source), _slices_at(op, frame[op.dest], frame)
    coordinates = frame.array(op.indices).data.reshape(-1, len(op.dims))
    if len(np.unique(coordinates, axis=0)) < len(coordinates):
        raise Fault("is given the same coordinates twice")
    shape = np.broadcast_shapes(*(position.shape for position in positions))
    frame.check_shape(source.shape, _without_unit_dims(op, shape, len(source.shape)))
    result = Draft(frame[op.dest])
    result[positions] = source.reshape(shape)
    return result.finish()
