"""Convolutions and poolings that are really simpler ones."""

from collections.abc import Collection, Mapping

from pyopt.dialects import linalg, shaped, tensor
from pyopt.dialects.linalg.windows import Strided
from pyopt.ir import AffineMap, Attribute, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import TensorType, VectorType, i64
from pyopt.rewrite import Builder, Decline, Replacement, Rewriter, pattern
from pyopt.transforms.linalg.named_ops.specialize import specialized
from pyopt.transforms.tensor.reshaping import expand_to

_LOWER_RANK: Mapping[type[linalg.StructuredOp], type[linalg.WindowOp]] = {
    linalg.Conv2D: linalg.Conv1D,
    linalg.Conv2DNhwcHwcf: linalg.Conv1DNwcWcf,
    linalg.Conv2DNchwFchw: linalg.Conv1DNcwFcw,
    linalg.DepthwiseConv2DNhwcHwc: linalg.DepthwiseConv1DNwcWc,
    linalg.DepthwiseConv2DNchwChw: linalg.DepthwiseConv1DNcwCw,
    linalg.DepthwiseConv2DNhwcHwcm: linalg.DepthwiseConv1DNwcWcm,
    linalg.PoolingNhwcSum: linalg.PoolingNwcSum,
    linalg.PoolingNhwcMax: linalg.PoolingNwcMax,
    linalg.PoolingNhwcMaxUnsigned: linalg.PoolingNwcMaxUnsigned,
    linalg.PoolingNhwcMin: linalg.PoolingNwcMin,
    linalg.PoolingNhwcMinUnsigned: linalg.PoolingNwcMinUnsigned,
    linalg.PoolingNchwSum: linalg.PoolingNcwSum,
    linalg.PoolingNchwMax: linalg.PoolingNcwMax,
}


def drop_window_dimension(op: linalg.StructuredOp, rewriter: Rewriter) -> linalg.WindowOp:
    """conv_2d, where both the window and the output are 1 high or 1 wide -> conv_1d on slices"""
    if not op.is_on_tensors:
        raise Decline("it does not work on tensors")
    named = specialized(op) if isinstance(op, linalg.Generic) else op
    kind, maps, sizes = _LOWER_RANK.get(type(named)), named.indexing_maps, named.static_loop_sizes
    steps = {}
    if isinstance(named, Strided):
        steps = {"strides": named.strides or (1, 1), "dilations": named.dilations or (1, 1)}
    if named is not op:
        named.discard()
    if kind is None:
        raise Decline("it is no 2-D convolution or pooling that has a 1-D counterpart")
    axes = [index.dims for index in maps[0].results if len(index.dims) > 1]
    axis = next((i for i, loops in enumerate(axes) if all(sizes[n] == 1 for n in loops)), None)
    if axis is None:
        raise Decline("the window and the output have no dimension of size 1 in common")

    each = zip(op.operands, maps, strict=True)
    *inputs, init = [_slice_without(rewriter, operand, map, axes[axis]) for operand, map in each]
    kept = {
        key: DenseElementsAttr.from_numbers(VectorType((1,), i64), [pair[1 - axis]])
        for key, pair in steps.items()
    }
    lower = kind.create(inputs, [init], **kept)
    result, [whole] = rewriter.emit(lower), op.inits
    box = shaped.corner_of(shaped.sizes_of(rewriter, whole))
    rewriter.replace(op, rewriter.emit_folded(tensor.InsertSlice.create(result, whole, *box)))
    return lower


def _slice_without(
    builder: Builder, operand: Value, map: AffineMap, loops: Collection[int]
) -> Value:
    """The loops have one iteration, so they read only the first element of what they index."""
    dropped = [not index.dims.isdisjoint(loops) for index in map.results]
    pairs = list(zip(shaped.sizes_of(builder, operand), dropped, strict=True))
    type = operand.ranked_type.with_shape(shaped.static_sizes(n for n, gone in pairs if not gone))
    box = shaped.corner_of([1 if gone else size for size, gone in pairs])
    return builder.emit_folded(tensor.ExtractSlice.create(operand, *box, type))


def steps_of(op: Strided) -> dict[str, Attribute]:
    """The strides and dilations of a 2-D op, as they are written or else as they are implied."""
    ones = DenseElementsAttr.from_numbers(TensorType((2,), i64), [1, 1])
    return {key: op.properties.get(key, ones) for key in ("strides", "dilations")}


@pattern
def drop_unit_multiplier(
    op: linalg.DepthwiseConv2DNhwcHwcm | linalg.DepthwiseConv2DNhwcHwcmQ, rewriter: Rewriter
) -> Replacement:
    """depthwise_conv_2d_nhwc_hwcm, with m = 1 -> expand_shape (depthwise_conv_2d_nhwc_hwc)"""
    image, kernel, *zero_points = op.inputs
    if not op.is_on_tensors:
        raise Decline("it does not work on tensors")
    if kernel.ranked_type.shape[-1] != 1 or op.inits[0].ranked_type.shape[-1] != 1:
        raise Decline("the channel multiplier is not 1")
    kernel, init = (
        rewriter.emit(tensor.CollapseShape.create(each, _last_two_joined(each)))
        for each in (kernel, op.inits[0])
    )
    kind = linalg.DepthwiseConv2DNhwcHwcQ if zero_points else linalg.DepthwiseConv2DNhwcHwc
    plain = kind.create([image, kernel, *zero_points], [init], **steps_of(op))
    plain.attributes.update(op.attributes)
    groups = _last_two_joined(op.result)
    return expand_to(rewriter, rewriter.emit(plain), groups, op.result.ranked_type)


def _last_two_joined(value: Value) -> shaped.Groups:
    last = value.ranked_type.rank - 1
    return [*([dim] for dim in range(last - 1)), [last - 1, last]]
