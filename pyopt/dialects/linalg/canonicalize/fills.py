"""A filled tensor is the same everywhere, so moving its elements about gives another fill."""

from pyopt.dialects import affine, linalg, shaped, tensor
from pyopt.dialects.shaped import cast_to, unfolded_sizes_of
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.affine import Symbol
from pyopt.ir.types import element_type
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, fed_by, producer

patterns = PatternSet()


def _fill(value: Value, init: Value) -> linalg.Fill:
    return linalg.Fill.create([value], [init])


def _are_equal(first: Value, second: Value) -> bool:
    return first is second or (first.constant is not None and first.constant is second.constant)


@patterns.add
def concat_of_fills(op: tensor.Concat, rewriter: Rewriter) -> Replacement:
    """concat (fill %v, %a), (fill %v, %b) -> fill %v, (concat %a, %b)"""
    fills = [producer(input, linalg.Fill) for input in op.inputs]
    if not all(_are_equal(fill.value, fills[0].value) for fill in fills):
        raise Decline("the tensors are filled with different values")
    inits = [fill.init for fill in fills]
    return _fill(fills[0].value, rewriter.emit(tensor.Concat.create(op.dim, inits, op.result.type)))


@patterns.add
def copy_of_fill(op: linalg.Copy, rewriter: Rewriter) -> Replacement:
    """copy ins(fill %v, %a) outs(%b) -> fill %v, %b"""
    fill, init = producer(op.inputs[0], linalg.Fill), op.inits[0]
    if fill.value.type is not element_type(init.type):
        raise Decline("the copy converts the elements")
    return _fill(fill.value, init)


@patterns.add
def copy_over_fill(op: linalg.Copy, rewriter: Rewriter) -> Replacement:
    """copy ins(%a) outs(fill %v, %b) -> copy ins(%a) outs(%b)"""
    fill = producer(op.inits[0], linalg.Fill)
    converts = element_type(op.inputs[0].type) is not fill.value.type
    cast = op.cast if converts and op.conversion == "unsigned" else None
    return linalg.Copy.create(op.inputs, [fill.init], cast=cast)


@patterns.add
def extract_from_fill(op: tensor.Extract, rewriter: Rewriter) -> Replacement:
    """extract (fill %v, %a)[...] -> %v"""
    return producer(op.source, linalg.Fill).value


@patterns.add
def pack_of_fill(op: linalg.Pack, rewriter: Rewriter) -> Replacement:
    """pack (fill %v, %a) padding_value(%v) into %b -> fill %v, %b"""
    fill = producer(op.source, linalg.Fill)
    if op.padding_value and not _are_equal(op.padding_value, fill.value):
        raise Decline("the padding is not the fill's value")
    if not op.dest.has_one_use:
        raise Decline("the destination has other uses")
    if op.packed_type.element is not fill.value.type:
        raise Decline("the destination has another element type")
    return _fill(fill.value, op.dest)


@patterns.add
def pad_of_fill(op: tensor.Pad, rewriter: Rewriter) -> Replacement:
    """pad (fill %v, %a) with %v -> fill %v, (empty of the padded size)"""
    fill = producer(op.source, linalg.Fill)
    if op.uniform_padding is not fill.value:
        raise Decline("the padding is not the fill's value")
    [sizes] = op.result_sizes(rewriter)
    empty = rewriter.emit(tensor.Empty.create(sizes, fill.value.type))
    filled = _fill(fill.value, empty)
    filled.location = fill.location
    return cast_to(rewriter, rewriter.emit(filled), op.result.type)


@fed_by(linalg.Fill)
@patterns.add
def reshape_of_fill(
    op: tensor.CollapseShape | tensor.ExpandShape, rewriter: Rewriter
) -> Replacement:
    """reshape (fill %v, %a) -> fill %v, (reshape %a)"""
    fill = producer(op.source, linalg.Fill)
    reshape = type(op)([fill.init, *op.operands[1:]], op.result_types, op.properties)
    reshape.location = fill.location
    return _fill(fill.value, rewriter.emit(reshape))


@patterns.add
def insert_pad_into_fill(op: tensor.InsertSlice, rewriter: Rewriter) -> Replacement:
    """insert_slice (pad %a with %v) into (fill %v, %b) -> insert_slice %a, past the low padding"""
    pad = producer(op.source, tensor.Pad)
    if op.dropped_dims:
        raise Decline("the slice drops dimensions")
    if any(isinstance(amount, int) and amount < 0 for amount in pad.low + pad.high):
        raise Decline("the pad also cuts elements off")
    if any((constant_int(stride) or 0) < 0 for stride in op.strides):
        raise Decline("a stride is negative")
    dest = op.dest
    while (earlier := dest.defined_by(tensor.InsertSlice)) and _are_apart(earlier, op):
        dest = earlier.dest
    if pad.uniform_padding is not producer(dest, linalg.Fill).value:
        raise Decline("the padding is not the fill's value")

    places = zip(pad.low, op.strides, op.offsets, strict=True)
    moved = Symbol(0) * Symbol(1) + Symbol(2)
    offsets = [affine.composed_apply(rewriter, moved, place) for place in places]
    sizes = unfolded_sizes_of(rewriter, pad.source)
    return tensor.InsertSlice.create(pad.source, op.dest, offsets, sizes, op.strides)


def _are_apart(first: shaped.Slice, second: shaped.Slice) -> bool:
    """Whether along some dimension one box ends before the other starts."""
    extents = zip(_extents(first), _extents(second), strict=True)
    return not first.dropped_dims and any(
        a and b and (max(a) < min(b) or max(b) < min(a)) for a, b in extents
    )


def _extents(box: shaped.Slice) -> list[tuple[int, int] | None]:
    """For each dimension, the first and the last index, if they are static."""
    lists = map(shaped.static_sizes, (box.offsets, box.sizes, box.strides))
    return [
        None if DYNAMIC in (offset, size, stride) else (offset, offset + (size - 1) * stride)
        for offset, size, stride in zip(*lists, strict=True)
    ]


@patterns.add
def transpose_of_fill(op: linalg.Transpose, rewriter: Rewriter) -> Replacement:
    """transpose ins(fill %v, %a) outs(%b) -> fill %v, %b"""
    return _fill(producer(op.input, linalg.Fill).value, op.init)
