"""Winograd's convolution: three transforms, and a batch of matrix products between them."""

import math
from collections.abc import Sequence

from pyopt.dialects import linalg, shaped, tensor
from pyopt.dialects.linalg.winograd_algorithms import ALGORITHMS
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Operation, Type, Value
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import FloatType, TensorType
from pyopt.rewrite import Builder, Decline, PatternSet, Rewriter, pattern
from pyopt.transforms.tensor.reshaping import pad_to

_GROUPS = [[0, 1], [2, 3, 4], [5]]  # the place in a tile, the tile, and the channel


def winograd_conv2d(op: linalg.Conv2DNhwcFhwc, rewriter: Rewriter, fmr: str) -> Operation:
    """Replaces the convolution, and gives the last of the new ops."""
    algorithm, (image, filter), [init] = ALGORITHMS[fmr], op.inputs, op.inits
    if not op.is_on_tensors or not all(each.ranked_type.is_static for each in op.operands):
        raise Decline("it does not work on tensors of static shape")
    if {*(op.strides or ()), *(op.dilations or ())} - {1}:
        raise Decline("it has strides or dilations")
    if not all(isinstance(each.ranked_type.element, FloatType) for each in op.operands):
        raise Decline("the transforms need fractions, which only floats have")
    filters, *window, channels = filter.ranked_type.shape
    if set(window) - {1} != {algorithm.r}:
        raise Decline(f"{fmr} needs a filter whose sides are {algorithm.r} or 1")
    if not all(each.ranked_type.size for each in op.operands):
        raise Decline("it has no iterations")

    batch, *outputs, _ = shape = init.ranked_type.shape
    steps = [1 if side == 1 else algorithm.m for side in window]
    tile = [step + side - 1 for step, side in zip(steps, window, strict=True)]
    counts = list(map(ceildiv, outputs, steps))
    covered = [count * step for count, step in zip(counts, steps, strict=True)]

    def transform(kind: type[linalg.WinogradTransform], source: Value, sizes: list[int]) -> Value:
        empty = rewriter.emit(tensor.Empty.create(sizes, source.ranked_type.element))
        return rewriter.emit(kind.create(source, empty, fmr))

    weights = transform(linalg.WinogradFilterTransform, filter, [*tile, channels, filters])
    # Rows beyond the last window must not come near the outputs, since they may hold a NaN.
    for sizes in outputs, covered:
        spanned = (size + side - 1 for size, side in zip(sizes, window, strict=True))
        image = _resized(rewriter, image, [batch, *spanned, channels])
    tiles = transform(linalg.WinogradInputTransform, image, [*tile, *counts, batch, channels])
    products = _multiply_tiles(rewriter, tiles, weights, init.ranked_type.element)
    padded = _resized(rewriter, init, [batch, *covered, filters])
    output = rewriter.emit(linalg.WinogradOutputTransform.create(products, padded, fmr))
    rewriter.replace(op, result := _resized(rewriter, output, shape))
    assert result.owner
    return result.owner


@pattern
def convolve_by_winograd(op: linalg.Conv2DNhwcFhwc, rewriter: Rewriter, fmr: str) -> None:
    """conv %a, %f -> output_transform (batch_matmul (input_transform %a), (filter_transform %f))"""
    winograd_conv2d(op, rewriter, fmr)


convolutions = PatternSet(convolve_by_winograd.configured(fmr=fmr) for fmr in ("F_4_3", "F_2_5"))


def _resized(builder: Builder, value: Value, shape: Sequence[int]) -> Value:
    """Cut off, or padded with zeros, at its ends."""
    type = value.ranked_type
    if type.shape == tuple(shape):
        return value
    if type.size > math.prod(shape):
        return builder.emit(tensor.ExtractSlice.create(value, *shaped.corner_of(shape)))
    return pad_to(builder, value, shape, Scalar.constant(builder, 0, type.element).value)


def _multiply_tiles(builder: Builder, tiles: Value, weights: Value, element: Type) -> Value:
    """A matrix product for each place in a tile, which sums over the channels."""
    shape = [*tiles.ranked_type.shape[:-1], weights.ranked_type.shape[-1]]
    right = builder.emit(tensor.CollapseShape.create(weights, [[0, 1], [2], [3]]))
    left = builder.emit(tensor.CollapseShape.create(tiles, _GROUPS))
    empty = builder.emit(tensor.Empty.create([*left.ranked_type.shape[:2], shape[-1]], element))
    zeros = builder.emit(linalg.Fill.create([Scalar.constant(builder, 0, element).value], [empty]))
    products = builder.emit(linalg.BatchMatmul.create([left, right], [zeros]))
    type = TensorType(tuple(shape), element)
    return builder.emit(tensor.ExpandShape.create(products, _GROUPS, type, shape))
