"""A pack or an unpack can do the work of the pad, the slice or the transpose next to it."""

from collections.abc import Sequence

from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir.permutations import inverted
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import Decline, NoMatch, PatternSet, Replacement, Rewriter, pattern, producer
from pyopt.transforms.linalg.packing.layouts import PackLayout
from pyopt.transforms.linalg.packing.operands import packed_empty

patterns = PatternSet()


@patterns.add
def slice_into_unpack(op: tensor.ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice (unpack %a : 8)[0][7] -> unpack %a : 7"""
    unpack = producer(op.source, linalg.UnPack)
    if op.dropped_dims or not op.has_zero_offsets or not op.has_unit_strides:
        raise Decline("the slice does more than cut off the ends")
    _check_last_tiles(unpack, op.result.ranked_type.shape, range(len(op.sizes)))
    dest = rewriter.emit(tensor.Empty.create(op.sizes, op.result.ranked_type.element))
    return PackLayout.of(unpack).unpack(unpack.source, dest)


@patterns.add
def pad_into_pack(op: linalg.Pack, rewriter: Rewriter) -> Replacement:
    """pack (pad %a with %v) -> pack %a padding_value(%v)"""
    pad = producer(op.source, tensor.Pad)
    if pad.nofold or any(constant_int(amount) != 0 for amount in pad.low):
        raise Decline("the pad must stay, or it pads at the start")
    if (value := pad.uniform_padding) is None or value.block is pad.body:
        raise Decline("the padding value is computed inside the pad")
    if op.padding_value and as_mixed(op.padding_value) != as_mixed(value):
        raise Decline("the two ops pad with different values")
    grown = [dim for dim, amount in enumerate(pad.high) if constant_int(amount) != 0]
    if None in map(constant_int, pad.high):
        raise Decline("the amount of padding is dynamic")
    _check_last_tiles(op, pad.source.ranked_type.shape, [*grown, *op.inner_dims_pos])
    return PackLayout.of(op).pack(pad.source, op.dest, value)


def _check_last_tiles(op: linalg.Relayout, shape: Sequence[int], dims: Sequence[int]) -> None:
    """With this unpacked shape, no tile may consist of padding alone."""
    if not all(op.reaches_last_tile(dim, shape[dim]) for dim in dims):
        raise Decline("a whole tile might be padding")


@patterns.add
def transpose_after_pack(op: linalg.StructuredOp, rewriter: Rewriter) -> Replacement:
    """transpose (pack %a) -> pack %a, with its dimensions in that order"""
    order = _permutation(op)
    pack = producer(op.inputs[0], linalg.Pack)
    layout = _reordered(pack, order)
    dest = packed_empty(rewriter, pack.source, layout)
    packed = rewriter.emit(layout.pack(pack.source, dest, pack.padding_value))
    return shaped.cast_to(rewriter, packed, op.result.type)


@patterns.add
def transpose_before_pack(op: linalg.Pack, rewriter: Rewriter) -> Replacement:
    """pack (transpose %a) -> pack %a, of the corresponding dimensions"""
    transpose = producer(op.source, linalg.StructuredOp)
    layout = PackLayout.of(op).renamed(_permutation(transpose))
    [source] = transpose.inputs
    packed = layout.pack(source, packed_empty(rewriter, source, layout), op.padding_value)
    return shaped.cast_to(rewriter, rewriter.emit(packed), op.result.type)


@patterns.add
def transpose_before_unpack(op: linalg.UnPack, rewriter: Rewriter) -> Replacement:
    """unpack (transpose %a) -> unpack %a, with its dimensions in that order"""
    transpose = producer(op.source, linalg.StructuredOp)
    layout = _reordered(op, inverted(_permutation(transpose)))
    [source], [sizes] = transpose.inputs, op.result_sizes(rewriter)
    if source.ranked_type.shape[len(sizes) :] != shaped.static_sizes(layout.tiles):
        raise Decline("the transpose changes which tile sizes are static")
    dest = rewriter.emit(tensor.Empty.create(sizes, op.unpacked_type.element))
    return shaped.cast_to(rewriter, rewriter.emit(layout.unpack(source, dest)), op.result.type)


@patterns.add
def transpose_after_unpack(op: linalg.StructuredOp, rewriter: Rewriter) -> Replacement:
    """transpose (unpack %a) -> unpack %a, into the corresponding dimensions"""
    order = _permutation(op)
    unpack = producer(op.inputs[0], linalg.UnPack)
    return PackLayout.of(unpack).renamed(inverted(order)).unpack(unpack.source, op.inits[0])


def _permutation(op: linalg.StructuredOp) -> Sequence[int]:
    """The permutation of a transpose on tensors, even one that is written as a generic."""
    is_movement = len(op.results) == 1 and op.only_moves_elements
    if not is_movement or not all(map.is_permutation for map in op.indexing_maps):
        raise NoMatch("the op is no transpose")
    read, written = op.indexing_maps
    if read is written and not isinstance(op, linalg.Transpose):
        raise NoMatch("the op is a copy")
    return [read.selected_dims.index(loop) for loop in written.selected_dims]


def _reordered(op: linalg.Relayout, order: Sequence[int]) -> PackLayout:
    if any(dim >= op.unpacked_type.rank for dim in order[: op.unpacked_type.rank]):
        raise Decline("the transpose mixes outer and inner dimensions")
    return PackLayout.of(op).permuted(order)


@pattern
def relayout_of_empty(op: linalg.Relayout, rewriter: Rewriter) -> Replacement:
    """pack (empty) into %d -> %d"""
    producer(op.source, tensor.Empty)
    if op.padding_value:
        raise Decline("the padding is not empty")
    return op.dest
