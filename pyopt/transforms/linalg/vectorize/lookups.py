"""A `tensor.extract` in a body becomes a read of an element or of a row, or a gather."""

from collections.abc import Sequence
from functools import cache

from pyopt.dialects import arith, linalg, tensor, vector
from pyopt.dialects.vector.builders import poison, zeros
from pyopt.dialects.vector.common import Extent, extents, from_extents
from pyopt.ir import AffineMap, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import VectorType, i1, index
from pyopt.transforms.linalg.vectorize.lanes import Lanes
from pyopt.transforms.linalg.vectorize.transfers import insert_masked


def look_up(op: tensor.Extract, indices: Sequence[Value], lanes: Lanes) -> Value:
    """`indices` are the op's own, vectorized."""
    builder, type = lanes.builder, lanes.type(op.result.type)
    # Like upstream, make what a gather needs in any case.
    every = builder.emit(arith.Constant.of(1, lanes.type(i1)))
    passthru, zero = zeros(builder, type), builder.constant(0)
    step = _step_between_lanes(op, lanes)
    if step and step > 1 and not any(lanes.may_idle(loop) for loop in lanes.loops):
        return _every_nth(op, indices, step, lanes)
    if step not in (0, 1):
        offsets = _flat_offsets(op.source, indices, lanes)
        gather = vector.Gather.create(op.source, [zero] * len(indices), offsets, every, passthru)
        return lanes.masked(gather)[0]

    starts = [_first_lane(each, lanes) for each in indices]
    moving = [Dim(dim) for dim in range(len(starts))][-type.rank :] if step else []
    map = AffineMap.of(len(starts), [*[0] * (type.rank - len(moving)), *moving])
    padding = poison(builder, type.element)
    read = vector.TransferRead.create(type, op.source, starts, padding, map, [True] * type.rank)
    if step:
        return lanes.masked(read, lanes.loops[-len(moving) :])[0]
    mask = builder.emit(vector.ConstantMask.create([1], read.mask_type))
    return insert_masked(builder, read, mask)[0]


def _every_nth(op: tensor.Extract, indices: Sequence[Value], step: int, lanes: Lanes) -> Value:
    """Reads the span and picks from it, which unlike a gather can be lowered for any layout."""
    builder, type = lanes.builder, lanes.type(op.result.type)
    picks = range(0, (type.shape[-1] - 1) * step + 1, step)
    span = from_extents([Extent(picks.stop)], type.element)
    starts = [_first_lane(each, lanes) for each in indices]
    map, padding = AffineMap.of(len(starts), [Dim(len(starts) - 1)]), poison(builder, type.element)
    row = builder.emit(vector.TransferRead.create(span, op.source, starts, padding, map, [True]))
    return lanes.spread(builder.emit(vector.Shuffle.create(row, row, list(picks))))


def _step_between_lanes(op: tensor.Extract, lanes: Lanes) -> int | None:
    """How far along the tensor's last dimension each lane reads from the last, if it is certain."""
    if not op.indices or not lanes.loops:
        return 0
    long = [loop for loop, (size, scalable) in enumerate(lanes.extents) if size > 1 or scalable]
    if len(long) != 1:
        return None

    @cache
    def slope(value: Value) -> int | None:
        maker = value.owner
        if value.block is not op.block:
            return 0
        if maker is None:
            return None
        if isinstance(maker, linalg.Index):
            return int(maker.dim in long)
        slopes = [slope(operand) for operand in maker.operands]
        if None in slopes or (any(slopes) and not isinstance(maker, arith.AddI)):
            return None
        return sum(filter(None, slopes))

    *leading, last = op.indices
    sizes = op.source.ranked_type.shape
    if any(size != 1 and slope(each) != 0 for each, size in zip(leading, sizes, strict=False)):
        return None
    return slope(last) if slope(last) == 0 or long == [lanes.loops[-1]] else None


def _first_lane(value: Value, lanes: Lanes) -> Value:
    """The first element of a vector that has at most one dimension longer than 1."""
    if not isinstance(value.type, VectorType):
        return value
    if value.type.rank:
        longest = max(extents(value.type), key=lambda each: (each.is_scalable, each.size))
        value = lanes.builder.emit(vector.ShapeCast.create(value, from_extents([longest], index)))
    return lanes.builder.emit(vector.Extract.create(value, [0] * value.ranked_type.rank))


def _flat_offsets(source: Value, indices: Sequence[Value], lanes: Lanes) -> Value:
    builder, offsets = lanes.builder, lanes.spread(indices[0])
    for dim, each in enumerate(indices[1:], 1):
        size = lanes.spread(builder.emit(tensor.Dim.create(source, builder.constant(dim))))
        offsets = builder.emit(arith.MulI.create(offsets, size))
        offsets = builder.emit(arith.AddI.create(lanes.spread(each), offsets))
    return offsets
