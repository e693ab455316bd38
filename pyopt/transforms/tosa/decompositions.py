"""Convolutions in terms of simpler ops."""

from collections.abc import Sequence
from itertools import product

from pyopt.dialects import tosa
from pyopt.dialects.tosa.canonicalize.splats import splat_number
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import FloatType, TensorType, compatible_sizes, element_type, i8
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter

patterns = PatternSet()


class _Emitter:
    """Emits tosa ops, with their lists of numbers as constants."""

    def __init__(self, rewriter: Rewriter) -> None:
        self.emit = rewriter.emit

    def shape(self, *numbers: int) -> Value:
        return self.emit(tosa.ConstShape.of(numbers))

    def number(self, bits: int, element: Type, shape: Sequence[int] = (1,)) -> Value:
        type = TensorType(tuple(shape), element)
        return self.emit(tosa.Const.create(DenseElementsAttr.from_numbers(type, [bits])))

    def reshape(self, value: Value, *sizes: int) -> Value:
        shape = self.shape(*(-1 if size == DYNAMIC else size for size in sizes))
        return self.emit(tosa.Reshape.create(value, shape))

    def slice(self, value: Value, starts: Sequence[int], sizes: Sequence[int]) -> Value:
        return self.emit(tosa.Slice.create(value, self.shape(*starts), self.shape(*sizes)))

    def transpose(self, value: Value, *perms: int) -> Value:
        return self.emit(tosa.Transpose.create(value, perms))

    def pad_pixels(self, value: Value, widths: Sequence[int], filler: Value | None = None) -> Value:
        padding = self.shape(0, 0, *widths, *[0, 0] * (value.ranked_type.rank - 3))
        filler = filler or self.number(0, element_type(value.type))
        return self.emit(tosa.Pad.create(value, padding, filler))

    def mirror(self, weight: Value) -> Value:
        return self.emit(tosa.Reverse.create(self.emit(tosa.Reverse.create(weight, 1)), 2))

    def add_bias(self, op: tosa.Weighted, value: Value) -> Replacement:
        bias = self.reshape(op.bias, 1, 1, 1, *op.bias.ranked_type.shape)
        return tosa.Add.create(value, bias, op.result.type)


def _require_sizes(op: tosa.Weighted, unknown: int = 0) -> None:
    """Apart from the weights, each tensor may have this many `unknown` sizes."""
    for value in op.input, op.weight, op.bias, op.result:
        shape = tosa.known_shape(value)
        if shape is None or shape.count(DYNAMIC) > (0 if value is op.weight else unknown):
            raise Decline("too few sizes are known")
    if not compatible_sizes(op.infer_shape() or (), op.result.ranked_type.shape):
        raise Decline("the result's batch or channels do not fit the operands")


def _zero_points(op: tosa.Weighted) -> tuple[int, int]:
    """For a decomposition that computes on the numbers itself."""
    if any(tosa.stored_element(v) is not element_type(v.type) for v in (*op.operands, op.result)):
        raise Decline("a type is quantized")
    if element_type(op.bias.type) is not element_type(op.result.type):
        raise Decline("the bias and the result differ in type")
    input, weight = splat_number(op.input_zp), splat_number(op.weight_zp)
    if input is None or weight is None:
        raise Decline("a zero point is not a constant")
    return int(input), int(weight)


@patterns.add
def transposed_as_plain(op: tosa.TransposeConv2D, rewriter: Rewriter) -> Replacement:
    """transpose_conv2d(x, w) -> conv2d(x, w mirrored), for strides of 1"""
    if max(op.stride) != 1:
        raise Decline("it has a stride")
    _require_sizes(op)
    kernel = op.weight.ranked_type.shape[1:3]
    pad = [kernel[side // 2] - 1 + width for side, width in enumerate(op.out_pad)]
    operands = op.input, _Emitter(rewriter).mirror(op.weight), op.bias, op.input_zp, op.weight_zp
    return _convolve(op, operands, pad, op.result.type)


def _convolve(
    op: tosa.Weighted, operands: Sequence[Value], pad: Sequence[int], result: Type
) -> tosa.Conv2D:
    input, weight, bias, input_zp, weight_zp = operands
    return tosa.Conv2D.build(
        input=input, weight=weight, bias=bias, input_zp=input_zp, weight_zp=weight_zp,
        acc_type=op.acc_type, pad=pad, stride=(1, 1), dilation=(1, 1), result=result,
    )  # fmt: skip


@patterns.add
def transposed_as_interleaved(op: tosa.TransposeConv2D, rewriter: Rewriter) -> Replacement:
    """transpose_conv2d -> a conv2d with filters for each position within a stride, interleaved"""
    if max(op.stride) == 1:
        raise Decline("it has no stride")
    _require_sizes(op)
    offsets, (down, across) = _zero_points(op), op.stride
    filters, height, width, channels = op.weight.ranked_type.shape
    e, element = _Emitter(rewriter), element_type(op.result.type)

    weight_widths = 0, -height % down, 0, -width % across
    padding = e.shape(0, 0, *weight_widths, 0, 0)
    elements = element_type(op.input.type), element_type(op.weight.type)
    input_filler, weight_filler = map(e.number, offsets, elements)
    weight = e.emit(tosa.Pad.create(op.weight, padding, weight_filler))
    _, height, width, _ = weight.ranked_type.shape
    rows, columns = height // down, width // across
    weight = e.reshape(weight, filters, rows, down, columns, across, channels)
    weight = e.transpose(weight, 2, 4, 0, 1, 3, 5)
    weight = e.mirror(e.reshape(weight, down * across * filters, rows, columns, channels))

    input = e.pad_pixels(op.input, (rows - 1, rows - 1, columns - 1, columns - 1), input_filler)
    if isinstance(elements[0], FloatType) and any(weight_widths):
        image = _convolve_by_position(e, op, input, weight)
    else:
        no_bias = e.number(0, element, [down * across * filters])
        operands = input, weight, no_bias, *map(e.number, offsets, elements)
        image = e.emit(_convolve(op, operands, [0] * 4, element))
    batch, rows, columns, _ = image.ranked_type.shape
    image = e.reshape(image, batch, rows, columns, down, across, filters)
    image = e.transpose(image, 0, 1, 3, 2, 4, 5)
    image = e.reshape(image, batch, rows * down, columns * across, filters)
    return e.add_bias(op, _fit(e, image, op))


def _convolve_by_position(
    e: _Emitter, op: tosa.TransposeConv2D, input: Value, weight: Value
) -> Value:
    """Skips the weights' padding, whose zeros would turn an infinite pixel into NaN.

    Mirrored, it is the first row or column of the filters for the later positions in a stride.
    """
    batch, height, width, channels = input.ranked_type.shape
    _, rows, columns, _ = weight.ranked_type.shape
    filters, *kernel, _ = op.weight.ranked_type.shape
    element, parts = element_type(op.result.type), []
    for number, position in enumerate(product(*map(range, op.stride))):
        axes = zip(kernel, op.stride, position, strict=True)
        top, left = (int(0 < size % step <= at) for size, step, at in axes)
        if top == rows or left == columns:
            parts.append(
                e.number(0, element, (batch, height - rows + 1, width - columns + 1, filters))
            )
            continue
        pixels = e.slice(input, (0, top, left, 0), (batch, height - top, width - left, channels))
        sizes = filters, rows - top, columns - left, channels
        taps = e.slice(weight, (number * filters, top, left, 0), sizes)
        operands = pixels, taps, e.number(0, element, [filters]), op.input_zp, op.weight_zp
        parts.append(e.emit(_convolve(op, operands, [0] * 4, element)))
    return e.emit(tosa.Concat.create(parts, 3))


def _fit(e: _Emitter, image: Value, op: tosa.TransposeConv2D) -> Value:
    """Cuts and pads the image to the result's size. A negative `out_pad` cuts."""
    (batch, *pixels, filters), starts, sizes, widths = image.ranked_type.shape, [], [], []
    wanted = op.result.ranked_type.shape[1:3]
    for have, want, before in zip(pixels, wanted, op.out_pad[::2], strict=True):
        starts.append(max(-before, 0))
        sizes.append(min(have - starts[-1], want - max(before, 0)))
        widths += [max(before, 0), want - max(before, 0) - sizes[-1]]
    return e.pad_pixels(e.slice(image, (0, *starts, 0), (batch, *sizes, filters)), widths)


@patterns.add
def depthwise_as_product(op: tosa.DepthwiseConv2D, rewriter: Rewriter) -> Replacement:
    """depthwise_conv2d(x, w) -> x * w + bias, for a window of one pixel"""
    _require_sizes(op, unknown=1)
    if max(*op.stride, *op.weight.ranked_type.shape[:2]) != 1:
        raise Decline("its window or its stride is more than one pixel")
    zero_points = _zero_points(op)
    e, element = _Emitter(rewriter), element_type(op.result.type)
    factors = [e.reshape(op.input, *op.input.ranked_type.shape, 1), op.weight]
    for i, factor in enumerate(factors):
        if element_type(factor.type) is not element:
            factors[i] = e.emit(tosa.Cast.create(factor, element))
    for i, (factor, zero_point) in enumerate(zip(factors, zero_points, strict=True)):
        if zero_point:
            offset = e.number(zero_point, element, [1] * factor.ranked_type.rank)
            factors[i] = e.emit(tosa.Sub.create(factor, offset))
    input, weight = factors
    input = e.pad_pixels(input, op.pad) if any(op.pad) else input
    weight = e.reshape(weight, 1, *weight.ranked_type.shape)
    products = e.emit(tosa.Mul.create(input, weight, e.number(0, i8)))
    return e.add_bias(op, e.reshape(products, *op.result.ranked_type.shape))
