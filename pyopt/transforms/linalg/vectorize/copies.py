"""Ops that only move elements: a read, perhaps a rearrangement, and a write."""

import math
from collections.abc import Sequence

from pyopt.dialects import linalg, memref, shaped, tensor, vector
from pyopt.dialects.vector.builders import poison, zeros
from pyopt.dialects.vector.common import Extent, from_extents, select_dims
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.permutations import inverted
from pyopt.ir.types import RankedType, VectorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.transforms.linalg.vectorize.options import Options
from pyopt.transforms.linalg.vectorize.transfers import (
    box_mask,
    has_room,
    insert_masked,
    read_all,
    require_number,
    write_all,
)


def _covering(type: RankedType, options: Options) -> VectorType:
    require_number(type.element)
    return from_extents(options.covering(type.shape), type.element)


def vectorize_pad(op: tensor.Pad, rewriter: Rewriter, options: Options) -> Sequence[Value]:
    result = op.result.ranked_type
    if op.uniform_padding is None:
        raise Decline("the padding is not one value")
    if not options.sizes:
        raise Decline("a pad needs vector sizes")
    type = _covering(result, options)
    # Where the result has size 1, a low padding leaves nothing to be read.
    lows = zip(op.low, result.shape, strict=True)
    if any(constant_int(low) != 0 and size != 1 for low, size in lows):
        raise Decline("it pads at the low end")

    padding, [sizes] = op.padding_outside(rewriter), op.result_sizes(rewriter)
    padded = read_all(rewriter, op.source, type, padding, masked=True)
    dynamic = shaped.dynamic_sizes(shaped.sizes_for(rewriter, sizes, result.shape))
    empty = rewriter.emit(tensor.Empty(dynamic, [result]))
    return write_all(rewriter, padded, empty, masked=True)


def vectorize_pack(op: linalg.Pack, rewriter: Rewriter, options: Options) -> Sequence[Value]:
    packed = _covering(op.packed_type, options)
    order, unpacked = _unpacking(op, packed)

    whole = read_all(rewriter, op.source, unpacked, op.padding_value, masked=bool(options.sizes))
    split = rewriter.emit(vector.ShapeCast.create(whole, select_dims(packed, order)))
    tiles = rewriter.emit(vector.Transpose.create(split, inverted(order)))
    return write_all(rewriter, tiles, op.dest, masked=True)


def vectorize_unpack(op: linalg.UnPack, rewriter: Rewriter, options: Options) -> Sequence[Value]:
    packed = _covering(op.packed_type, options)
    order, unpacked = _unpacking(op, packed)

    tiles = read_all(rewriter, op.source, packed, None, masked=bool(options.sizes))
    split = rewriter.emit(vector.Transpose.create(tiles, order))
    whole = rewriter.emit(vector.ShapeCast.create(split, unpacked))
    return write_all(rewriter, whole, op.dest, masked=bool(options.sizes))


def _unpacking(op: linalg.Relayout, packed: VectorType) -> tuple[list[int], VectorType]:
    """The order that puts each tile after its outer dimension, and the type that merges them."""
    rank, groups = op.unpacked_type.rank, op.packed_groups
    tiles = zip(op.packed_type.shape[rank:], packed.shape[rank:], strict=True)
    if any(own not in (DYNAMIC, lanes) for own, lanes in tiles):
        raise Decline("the vector's tiles are not the op's")
    if any(len(packed.scalable.intersection(group)) > 1 for group in groups):
        raise Decline("a dimension and its tile are both scalable")
    merged = (
        Extent(math.prod(packed.shape[dim] for dim in group), not packed.scalable.isdisjoint(group))
        for group in groups
    )
    return [dim for group in groups for dim in group], from_extents(merged, packed.element)


def vectorize_insertion(
    op: tensor.InsertSlice, rewriter: Rewriter, options: Options
) -> Sequence[Value]:
    source, dest, fill_value = op.source.ranked_type, op.dest.ranked_type, _fill_value(op.dest)
    added = dest.rank - source.rank
    if not op.has_unit_strides or shaped.static_sizes(op.sizes[added:]) != source.shape:
        raise Decline("the slice has strides, or adds a dimension that is not a leading one")
    rooms, offsets = dest.shape[added:], op.offsets[added:]
    shape = list(source.shape)
    if fill_value and not options.sizes:  # it does no harm to write the fill value over itself
        shape = [room if size == DYNAMIC else size for size, room in zip(shape, rooms, strict=True)]
    type = _covering(source.with_shape(shape), options)

    padding = fill_value or zeros(rewriter, type.element)
    rewriter.constant(0)  # as upstream does
    value = read_all(rewriter, op.source, type, padding, masked=bool(options.sizes))
    indices = [rewriter.as_value(offset) for offset in op.offsets]
    is_exact = [
        size == source.shape[dim] and dim not in type.scalable
        for dim, size in enumerate(type.shape)
    ]
    fits = [
        has_room(0 if exact else offset, size, room)
        for exact, offset, size, room in zip(is_exact, offsets, type.shape, rooms, strict=True)
    ]
    write, mask = vector.TransferWrite.create(value, op.dest, indices, in_bounds=fits), None
    if options.sizes and not (all(fits) and (fill_value or all(is_exact))):
        mask = box_mask(rewriter, shaped.sizes_of(rewriter, op.source), type)
    return insert_masked(rewriter, write, mask)


def _fill_value(value: Value) -> Value | None:
    """The scalar that is every element of a tensor or a vector."""
    maker = value.owner
    if isinstance(maker, vector.TransferWrite) and maker.covers_base:
        return _fill_value(maker.value)
    if maker and isinstance(maker, linalg.Fill | vector.Broadcast):
        scalar = maker.operands[0]
        return scalar if scalar.type is value.ranked_type.element else None
    return None


@pattern
def vectorize_buffer_copy(op: memref.Copy, rewriter: Rewriter) -> Sequence[Value]:
    """memref.copy %a, %b -> transfer_write (transfer_read %a), %b"""
    if not all(isinstance(type, RankedType) and type.is_static for type in op.operand_types):
        raise Decline("a size is dynamic")
    source, target = op.operands
    type = _covering(source.ranked_type, Options())
    indices, padding = [rewriter.constant(0)] * type.rank, poison(rewriter, type.element)
    value = rewriter.emit(vector.TransferRead.create(type, source, indices, padding))
    if not type.rank:
        scalar = rewriter.emit(vector.Extract.create(value))
        value = rewriter.emit(vector.Broadcast.create(scalar, type))
    return rewriter.insert(vector.TransferWrite.create(value, target, indices)).results
