"""Convolutions and matrix products become named ops, with zero points if they have any."""

from collections.abc import Sequence

from pyopt.conversions.tosa.elementwise import Broadcaster
from pyopt.conversions.tosa.emission import (
    dim,
    empty,
    filled,
    folded_dim,
    is_zero,
    mapped,
    number,
    result_sizes,
    zero_point_as,
)
from pyopt.conversions.tosa.guards import lowering, require_alike, require_equal, result_shape
from pyopt.conversions.tosa.windows import count_windows, input_size, padded
from pyopt.dialects import linalg, shaped, tensor, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.types import element_type, i32
from pyopt.rewrite import Builder, Converter, Decline

_Kinds = tuple[type[linalg.NamedOp], type[linalg.NamedOp]]
"""A named op, and the one that also takes zero points."""


def _multiply(
    builder: Builder,
    kinds: _Kinds,
    factors: Sequence[Value],
    zero_points: Sequence[Value],
    init: Value,
    **properties: Sequence[int],
) -> Value:
    if all(map(is_zero, zero_points)):
        return builder.emit(kinds[0].create(factors, [init], **properties))
    offsets = [zero_point_as(builder, each, i32).value for each in zero_points]
    return builder.emit(kinds[1].create([*factors, *offsets], [init], **properties))


@lowering
def matmul_to_named(op: tosa.MatMul, rewriter: Converter) -> Value:
    """matmul(a, b) -> batch_matmul(a, b, zeros)"""
    require_alike(op.a.type, op.b.type, op.result.type)
    a, b, element = op.a.ranked_type.shape, op.b.ranked_type.shape, element_type(op.result.type)
    require_equal("the batch", a[0], b[0])
    require_equal("the length of the sums", a[2], b[1])
    sizes = result_sizes(op, lambda axis: dim(rewriter, (op.a, op.a, op.b)[axis], axis))
    zeros = filled(rewriter, sizes, element, number(rewriter, 0, element))
    kinds = linalg.BatchMatmul, linalg.QuantizedBatchMatmul
    return _multiply(rewriter, kinds, [op.a, op.b], [op.a_zp, op.b_zp], zeros)


@lowering
def convolution_to_named(
    op: tosa.Conv2D | tosa.Conv3D, rewriter: Converter, filters_last: bool = False
) -> Value:
    """conv2d(x, w, bias) -> conv_2d_nhwc_fhwc(pad(x), w, broadcast(bias))"""
    _require_fit(op, op.weight.ranked_type.shape[-1])
    sizes = _leading_sizes(op, rewriter)
    channels = result_shape(op)[-1]
    sizes.append(dim(rewriter, op.weight, 0) if channels == DYNAMIC else channels)
    input, weight = _padded_input(op, rewriter), op.weight
    kinds: _Kinds = linalg.Conv2DNhwcFhwc, linalg.Conv2DNhwcFhwcQ
    if isinstance(op, tosa.Conv3D):
        kinds, filters_last = (linalg.Conv3DNdhwcDhwcf, linalg.Conv3DNdhwcDhwcfQ), True
    elif filters_last:
        kinds = linalg.Conv2DNhwcHwcf, linalg.Conv2DNhwcHwcfQ
    if filters_last:
        weight = rewriter.emit(tosa.Transpose.create(weight, [*range(1, len(sizes)), 0]))
    bias, init = _read_bias(op, rewriter, sizes), empty(rewriter, sizes, op.acc_type)
    init = mapped(rewriter, [bias], init, lambda x, _: x.cast(op.acc_type))
    return _narrowed(op, rewriter, _convolve(op, rewriter, kinds, [input, weight], init))


@lowering
def depthwise_to_named(op: tosa.DepthwiseConv2D, rewriter: Converter) -> Value:
    """depthwise_conv2d(x, w, bias) -> bias + collapse_shape(depthwise_conv_2d_nhwc_hwcm(x, w))"""
    _require_fit(op, op.weight.ranked_type.shape[2])
    element, sizes = element_type(op.result.type), _leading_sizes(op, rewriter)
    channels, multiplier = (shaped.unfolded_size_of(rewriter, op.weight, i) for i in (2, 3))
    input = _padded_input(op, rewriter)
    zeros = filled(rewriter, [*sizes, channels, multiplier], op.acc_type, 0)
    if isinstance(channels, int) and isinstance(multiplier, int):
        sizes.append(channels * multiplier)
    else:
        factor = Scalar(rewriter, rewriter.as_value(channels))
        sizes.append((factor * rewriter.as_value(multiplier)).value)
    init = empty(rewriter, sizes, element)
    kinds = linalg.DepthwiseConv2DNhwcHwcm, linalg.DepthwiseConv2DNhwcHwcmQ
    sums = _narrowed(op, rewriter, _convolve(op, rewriter, kinds, [input, op.weight], zeros))
    sums = rewriter.emit(tensor.CollapseShape.create(sums, [[0], [1], [2], [3, 4]]))
    reads = _read_bias(op, rewriter, sizes), sums
    return mapped(rewriter, reads, init, lambda bias, x, _: bias.cast(element) + x)


@lowering
def transposed_as_spread(op: tosa.TransposeConv2D, rewriter: Converter) -> Value:
    """transpose_conv2d(x, w) -> conv2d(x with gaps between its pixels, w mirrored)"""
    kernel, element = op.weight.ranked_type.shape[1:3], element_type(op.input.type)
    require_alike(op.input.type, op.weight.type)
    if DYNAMIC in kernel:
        raise Decline("the size of its window is not known")
    sizes, strides = shaped.sizes_of(rewriter, op.input), [1, *op.stride, 1]
    spread: list[Mixed] = [
        (size - 1) * step + 1
        if isinstance(size, int)
        else ((Scalar(rewriter, size) - 1) * step + 1).value
        for size, step in zip(sizes, strides, strict=True)
    ]
    gaps = filled(rewriter, spread, element, zero_point_as(rewriter, op.input_zp, element))
    input = rewriter.emit(tensor.InsertSlice.create(op.input, gaps, [0] * 4, sizes, strides))
    weight = rewriter.emit(tosa.Reverse.create(rewriter.emit(tosa.Reverse.create(op.weight, 1)), 2))
    convolution = tosa.Conv2D.build(
        input=input, weight=weight, bias=op.bias, input_zp=op.input_zp, weight_zp=op.weight_zp,
        pad=[kernel[side // 2] - 1 + width for side, width in enumerate(op.out_pad)],
        stride=(1, 1), dilation=(1, 1), acc_type=op.acc_type, result=op.result.type,
    )  # fmt: skip
    return rewriter.emit(convolution)


def _require_fit(op: tosa.Convolution, channels: int) -> None:
    require_alike(*op.operand_types, op.acc_type, op.result.type)
    require_equal("the input's channels", op.input.ranked_type.shape[-1], channels)
    if op.bias.ranked_type.shape != (1,):
        require_equal("the result's channels", op.filters(), *op.bias.ranked_type.shape)


def _leading_sizes(op: tosa.Convolution, builder: Builder) -> list[Mixed]:
    """Those of the result's batch and pixels."""
    batch, *pixels, _ = result_shape(op)
    sizes: list[Mixed] = [*pixels]
    for axis, kernel_axis in enumerate(range(len(pixels) + 2)[op.kernel_axes]):
        if pixels[axis] == DYNAMIC:
            size = input_size(builder, op, axis + 1)
            kernel = folded_dim(builder, op.weight, kernel_axis)
            sizes[axis] = count_windows(op, axis, size, kernel, op.dilation[axis])
    return [dim(builder, op.input, 0) if batch == DYNAMIC else batch, *sizes]


def _padded_input(op: tosa.Convolution, builder: Builder) -> Value:
    if not any(op.pad):
        return op.input
    return padded(op, op.input, zero_point_as(builder, op.input_zp, element_type(op.input.type)))


def _read_bias(
    op: tosa.Convolution, builder: Builder, sizes: Sequence[Mixed]
) -> tuple[Value, list[int | None]]:
    """A single bias serves all channels."""
    bias = Broadcaster(builder).stretched(op.bias, 0, sizes[-1])
    return bias, [None if bias.ranked_type.shape == (1,) else len(sizes) - 1]


def _convolve(
    op: tosa.Convolution, builder: Builder, kinds: _Kinds, factors: Sequence[Value], init: Value
) -> Value:
    zero_points = op.input_zp, op.weight_zp
    return _multiply(
        builder, kinds, factors, zero_points, init, strides=op.stride, dilations=op.dilation
    )


def _narrowed(op: tosa.Convolution, builder: Builder, sums: Value) -> Value:
    element = element_type(op.result.type)
    return sums if element is op.acc_type else builder.emit(tosa.Cast.create(sums, element))
