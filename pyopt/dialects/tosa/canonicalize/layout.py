"""Rearrangements that change nothing, and those of constants and of one another."""

from pyopt.dialects import tensor, tosa
from pyopt.dialects.tosa import constant_integers, known_shape
from pyopt.dialects.tosa.canonicalize.splats import dense_constant, splat_of
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import TensorType
from pyopt.rewrite import (
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


def _static_type(value: Value) -> TensorType | None:
    return value.type if isinstance(value.type, TensorType) and value.type.is_static else None


def _has_unit_axis(op: tosa.Reduction | tosa.ArgMax | tosa.Reverse) -> bool:
    shape = known_shape(op.input)
    return shape is not None and shape[op.axis] == 1


@fold
def along_unit_axis(op: tosa.Reduction | tosa.Reverse) -> Folded:
    return op.input if _has_unit_axis(op) and op.input.type is op.result.type else None


@fold
def only_candidate(op: tosa.ArgMax) -> Folded:
    """argmax along an axis of size 1 -> 0"""
    return splat_of(0, op.result.type) if _has_unit_axis(op) else None


@fold
def nothing_moves(op: tosa.Reshape | tosa.Slice | tosa.Pad | tosa.Tile | tosa.Transpose) -> Folded:
    if op.input.type is not op.result.type:
        return None
    shape = known_shape(op.input)
    match op:
        case tosa.Reshape():
            is_identity = shape is not None and shape.count(DYNAMIC) < 2
        case tosa.Slice():
            is_identity = _static_type(op.input) is not None
        case tosa.Pad():
            is_identity = {*(constant_integers(op.padding) or ())} == {0}
        case tosa.Tile():
            is_identity = {*(constant_integers(op.multiples) or ())} == {1}
        case tosa.Transpose():
            is_identity = list(op.perms) == sorted(op.perms)
    return op.input if is_identity else None


@fold
def reshape_twice(op: tosa.Reshape) -> Folded:
    """reshape(reshape(x)) -> reshape(x)"""
    inner = op.input.defined_by(tosa.Reshape)
    return Revised(input=inner.input) if inner else None


@fold
def rearrange_constant(op: tosa.Reshape | tosa.Slice | tosa.Reverse | tosa.Transpose) -> Folded:
    """Only where no data is copied."""
    constant, type = dense_constant(op.input), _static_type(op.result)
    if not constant or not type:
        return None
    if constant.is_splat or (isinstance(op, tosa.Reshape) and op.input.has_one_use):
        return constant.with_type(type)
    if isinstance(op, tosa.Slice) and type.size == 1 and (start := constant_integers(op.start)):
        element = constant.element_at(start)
        return element and DenseElementsAttr.splat(type, element)
    return None


@fold
def flatten_concats(op: tosa.Concat) -> Folded:
    """concat(concat(a, b), c) -> concat(a, b, c)"""
    inputs: list[Value] = []
    for input in op.inputs:
        inner = input.defined_by(tosa.Concat)
        inputs += inner.inputs if inner and inner.axis == op.axis else [input]
    return None if inputs == op.inputs else Revised(inputs)


@patterns.add
def concat_of_one(op: tosa.Concat, rewriter: Rewriter) -> Replacement:
    """concat(x) -> x"""
    if len(op.inputs) != 1:
        raise Decline("it has several inputs")
    [input], type = op.inputs, op.result.type
    return input if input.type is type else tensor.Cast.create(input, type)


@patterns.add
def compose_transposes(op: tosa.Transpose, rewriter: Rewriter) -> Replacement:
    """transpose(transpose(x)) -> transpose(x)"""
    inner = producer(op.input, tosa.Transpose)
    return tosa.Transpose.create(inner.input, [inner.perms[i] for i in op.perms], op.result.type)


@patterns.add
def transpose_of_unit_axes(op: tosa.Transpose, rewriter: Rewriter) -> Replacement:
    """A transpose that moves only axes of size 1 -> reshape"""
    if any(isinstance(each, tosa.Transpose) for each in (op.input.owner, *op.result.users)):
        raise Decline("it can be composed with another transpose")
    shape = known_shape(op.input)
    if shape is None or shape.count(DYNAMIC) > 1:
        raise Decline("more than one size is unknown")
    moved = [axis for axis in op.perms if shape[axis] != 1]
    if moved != sorted(moved):
        raise Decline("it changes the order of the elements")
    sizes = [-1 if shape[axis] == DYNAMIC else shape[axis] for axis in op.perms]
    return tosa.Reshape.create(op.input, rewriter.emit(tosa.ConstShape.of(sizes)), op.result.type)


def _box(op: tosa.Slice) -> tuple[list[int], list[int]]:
    starts, sizes = constant_integers(op.start), constant_integers(op.size)
    if starts is None or sizes is None:
        raise Decline("its bounds are not constants")
    return list(starts), list(sizes)


@patterns.add
def slice_of_concat(op: tosa.Slice, rewriter: Rewriter) -> Replacement:
    """slice(concat(a, b)) -> slice(b), if it lies within b"""
    concat = producer(op.input, tosa.Concat)
    axis, (starts, sizes) = concat.axis, _box(op)
    if not all(map(_static_type, (concat.result, *concat.inputs))):
        raise Decline("a size is unknown")
    for input in concat.inputs:
        length = input.ranked_type.shape[axis]
        if 0 <= starts[axis] < starts[axis] + sizes[axis] <= length:
            start, size = (rewriter.emit(tosa.ConstShape.of(each)) for each in (starts, sizes))
            return tosa.Slice.create(input, start, size, op.result.type)
        starts[axis] -= length
    raise Decline("it does not lie within one input")


@patterns.add
def slice_of_pad(op: tosa.Slice, rewriter: Rewriter) -> Replacement:
    """slice(pad(x)) -> the same, without the padding that is cut off"""
    pad = producer(op.input, tosa.Pad)
    (starts, sizes), widths = _box(op), constant_integers(pad.padding)
    if not pad.result.has_one_use:
        raise Decline("the padded tensor is needed elsewhere")
    if not (shape := known_shape(pad.input)) or not widths or min(widths) < 0:
        raise Decline("the rank or the padding is unknown")
    kept: list[int] = []
    axes = zip(shape, widths[::2], widths[1::2], starts, sizes, strict=True)
    for whole, low, high, start, size in axes:
        if whole == DYNAMIC and (low, high, start, size) == (0, 0, 0, -1):
            kept += low, high
        elif 0 <= start < start + size <= low + whole + high:
            kept += max(low - start, 0), max(start + size - low - whole, 0)
        else:
            raise Decline("the slice is not known to lie within the tensor")
    if tuple(kept) == widths:
        raise Decline("all of the padding is needed")
    padding = rewriter.emit(tosa.ConstShape.of(kept))
    padded = rewriter.emit(tosa.Pad.create(pad.input, padding, pad.pad_const))
    starts = [max(start - low, 0) for start, low in zip(starts, widths[::2], strict=True)]
    start_value = rewriter.emit(tosa.ConstShape.of(starts))
    return tosa.Slice.create(padded, start_value, op.size, op.result.type)


@patterns.add
def slice_of_known_size(op: tosa.Slice, rewriter: Rewriter) -> Replacement:
    """A size of -1 -> the size that the result's type gives"""
    _, sizes = _box(op)
    axes = zip(sizes, tosa.sizes_of(op.result, len(sizes)), strict=True)
    known = [given if size == -1 and given != DYNAMIC else size for size, given in axes]
    if known == sizes:
        raise Decline("the type adds nothing to its sizes")
    size_value = rewriter.emit(tosa.ConstShape.of(known))
    return tosa.Slice.create(op.input, op.start, size_value, op.result.type)
