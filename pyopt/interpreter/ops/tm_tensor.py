"""The tm_tensor dialect. A body runs on all the rows, or on a whole slice, at once."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from pyopt.dialects import tm_tensor
from pyopt.interpreter.machine import Frame, runs
from pyopt.interpreter.structured import Indexed, Nest, run_nest
from pyopt.ir import AffineMap
from pyopt.ir.types import i1
from pyopt.runtime.arrays import Array, Draft, concatenate, either
from pyopt.runtime.dtypes import Data, convert, widened

Places = tuple[Data, Data]
"""Rows, and a position in each."""


def _operands(op: tm_tensor.TensorOp, frame: Frame) -> list[Array]:
    arrays, sizes = frame.all(op.operands), dict[Hashable, int]()
    for array, axes in zip(arrays, op.axes(), strict=True):
        needed = [sizes.setdefault(*pair) for pair in zip(axes, array.shape, strict=True)]
        frame.check_shape(array.shape, needed)
    return arrays


def _apply_body(op: tm_tensor.WithBody, arguments: Sequence[Array], frame: Frame) -> Array:
    shape = arguments[0].shape
    each = AffineMap.identity(len(shape))
    output = Indexed(Array.unset(shape, op.body_type()[1]), each)
    inputs = [Indexed(argument, each) for argument in arguments]
    return run_nest(Nest(op.body, shape, inputs, [output]), frame)[0]


@runs
def _scan(op: tm_tensor.Scan, frame: Frame) -> list[Array]:
    source, dest, last = _operands(op, frame)
    result, rows = Draft(dest), (slice(None),) * op.dimension
    for i in range(source.shape[op.dimension]):
        if i:
            last = _apply_body(op, [last, source[*rows, i if op.inclusive else i - 1]], frame)
        elif op.inclusive:
            last = source[*rows, 0]
        result[*rows, i] = last
    return [result.finish(), last]


@runs
def _scatter(op: tm_tensor.Scatter, frame: Frame) -> Array:
    updates, indices, dest = _operands(op, frame)
    if 0 in updates.shape:
        return dest
    starts = np.zeros((len(dest.shape), updates.shape[0]), np.int64)
    starts[list(op.dimension_map)] = indices.defined().T
    sizes = (1,) * op.slice_dims.start + updates.shape[1:]
    ends = [[first, first + size - 1] for first, size in zip(starts, sizes, strict=True)]
    frame.check_bounds(ends, dest.shape)
    result = Draft(dest)
    for number, corner in enumerate(starts.T):
        box = tuple(slice(first, first + size) for first, size in zip(corner, sizes, strict=True))
        result[box] = _apply_body(op, [updates[number].reshape(sizes), result.current[box]], frame)
    return result.finish()


@runs
def _sort(op: tm_tensor.Sort, frame: Frame) -> list[Array]:
    arrays = _operands(op, frame)
    keys = [_as_rows(each, op.dimension) for each in arrays]

    def overtakes(later: Places, earlier: Places) -> Data:
        ahead, behind = _both_ways(op, keys, later, earlier, frame)
        return ahead & ~behind

    order = _sorted_order(keys[0].shape, overtakes)
    return [_gathered(*pair, order, op.dimension) for pair in zip(keys, arrays, strict=True)]


@runs
def _topk(op: tm_tensor.TopK, frame: Frame) -> list[Array]:
    arrays, dim = _operands(op, frame), op.dimension
    sources, dests = arrays[:-2], arrays[-2:]
    if len(sources) == 1:
        sources.append(Array(np.indices(sources[0].shape, np.int32)[dim]))
    keys = [_as_rows(concatenate(pair, dim), dim) for pair in zip(dests, sources, strict=True)]

    def overtakes(later: Places, earlier: Places) -> Data:
        ahead, behind = _both_ways(op, keys[:1], later, earlier, frame)
        indices = keys[1].defined()
        return np.where(ahead == behind, indices[later] < indices[earlier], ahead)

    order = _sorted_order(keys[0].shape, overtakes)[:, : dests[0].shape[dim]]
    return [_gathered(*pair, order, dim) for pair in zip(keys, dests, strict=True)]


def _as_rows(array: Array, dim: int) -> Array:
    moved = array.rearranged(lambda data: np.moveaxis(data, dim, -1))
    return moved.reshape([int(np.prod(moved.shape[:-1])), moved.shape[-1]])


def _gathered(rows: Array, like: Array, order: Data, dim: int) -> Array:
    shape = np.moveaxis(like.data, dim, -1).shape
    return rows.rearranged(
        lambda data: np.moveaxis(np.take_along_axis(data, order, 1).reshape(shape), -1, dim)
    )


def _both_ways(
    op: tm_tensor.WithBody, keys: Sequence[Array], first: Places, second: Places, frame: Frame
) -> list[Data]:
    ways = (first, second), (second, first)
    arguments = ([key[places] for key in keys for places in way] for way in ways)
    return [_apply_body(op, each, frame).defined() for each in arguments]


def _sorted_order(shape: Sequence[int], overtakes: Callable[[Places, Places], Data]) -> Data:
    """Merges all the pairs of runs of one width side by side.

    These are the lowering's comparisons, so the two agree even where a NaN leaves no order.
    """
    (count, length), width = shape, 1
    order = np.broadcast_to(np.arange(length), shape)
    while width < length:
        rows, first = (each.ravel() for each in np.mgrid[:count, : length : 2 * width])
        middle, end = (np.minimum(first + n * width, length) for n in (1, 2))
        i, j, merged = first.copy(), middle.copy(), np.empty_like(order)
        for step in range(min(2 * width, length)):
            takes_right, is_open = i == middle, first + step < end
            both = np.flatnonzero(~takes_right & (j < end))
            later, earlier = ((rows[both], order[rows[both], n[both]]) for n in (j, i))
            takes_right[both] = overtakes(later, earlier)
            taken = np.where(takes_right, j, i)[is_open]
            merged[rows[is_open], first[is_open] + step] = order[rows[is_open], taken]
            i, j = i + ~takes_right, j + takes_right
        order, width = merged, 2 * width
    return order


@runs
def _attention(op: tm_tensor.Attention, frame: Frame) -> Array:
    query, key, value, *masks, _ = _operands(op, frame)
    scale = op.scale.value if op.scale else max(query.shape[-1], 1) ** -0.5
    scores = widened(query.data) @ widened(key.data).mT * scale
    if masks and op.inputs[3].ranked_type.element is i1:
        scores += np.where(masks[0].data, 0, -np.inf)
    elif masks:
        scores += widened(masks[0].data)
    powers = np.exp(scores - scores.max(-1, keepdims=True, initial=np.finfo(scores.dtype).min))
    mixed = powers @ widened(value.data) / np.maximum(powers.sum(-1, keepdims=True), 1)
    undefined = [each.undefined_along([-1]) for each in (query, *masks)]
    undefined += [key.undefined_along([-2, -1]), value.undefined_along([-2])]
    return Array(convert(mixed, op.dests[0].ranked_type.element), either(undefined))
