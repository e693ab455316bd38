"""Convolutions and poolings in one dimension, unrolled over the window.

The image and the result are taken as (batch, pixel, channel), or as pixels alone. Each tap in
the window then adds a slice of the image to the result.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from pyopt.analysis.contractions import multiplicands_of
from pyopt.analysis.reductions import reduction_of
from pyopt.dialects import arith, linalg, vector
from pyopt.dialects.linalg import PARALLEL, REDUCTION
from pyopt.dialects.vector import vector_type
from pyopt.dialects.vector.builders import transpose, zeros
from pyopt.dialects.vector.common import Extent, extents, from_extents
from pyopt.dialects.vector.elementwise import is_elementwise, on_operands
from pyopt.dialects.vector.kinds import combining_kind
from pyopt.ir import DYNAMIC, AffineMap, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import FloatType
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.vectorize.lanes import Lanes
from pyopt.transforms.linalg.vectorize.options import Options
from pyopt.transforms.linalg.vectorize.transfers import insert_masked, mask_of_base, require_number

_CHANNELS_MIXED = [AffineMap.selecting(4, dims) for dims in ((0, 1, 3), (3, 2), (0, 1, 2))]


class _Window(NamedTuple):
    pixel: int  # the loop over the result's pixels
    tap: int  # the loop over the window
    stride: int
    dilation: int
    loops: list[list[int]]  # of the image, the filter and the result, in the order worked in
    combine: Operation
    factors: Sequence[Value]  # of the body: the image's element, and the filter's unless it pools

    @property
    def is_depthwise(self) -> bool:
        return len(self.loops[1]) == 2


def vectorize_window(
    op: linalg.StructuredOp, rewriter: Rewriter, options: Options
) -> Sequence[Value]:
    window = _window_of(op)
    given = options.covering(op.static_loop_sizes)
    sizes = zip(op.static_loop_sizes, given, strict=True)
    along = [extent if size == DYNAMIC else Extent(size) for size, extent in sizes]
    dynamic = {loop for loop, size in enumerate(op.static_loop_sizes) if size == DYNAMIC}
    if dynamic and (not window.is_depthwise or dynamic != {window.loops[1][1]}):
        raise Decline("only the channels of a depthwise convolution may be dynamic")
    Lanes(rewriter, op, given, options.sizes_match)  # upstream measures the loops here too
    zero = rewriter.constant(0)
    pixels, taps = along[window.pixel].size, along[window.tap].size
    reach = Extent((pixels - 1) * window.stride + (taps - 1) * window.dilation + 1)

    def transfer(op: vector.Transfer) -> Sequence[Value]:
        return insert_masked(rewriter, op, mask_of_base(rewriter, op) if dynamic else None)

    def read(position: int) -> Value:
        source, loops = op.operands[position], op.indexing_maps[position].dim_positions
        shape = [reach if loop is None else along[loop] for loop in loops]
        type = from_extents(shape, source.ranked_type.element)
        padding = zeros(rewriter, type.element)
        return transfer(vector.TransferRead.create(type, source, [zero] * type.rank, padding))[0]

    def order(position: int) -> list[int]:
        loops = op.indexing_maps[position].dim_positions
        return [loops.index(loop if loop in loops else None) for loop in window.loops[position]]

    vectors = {position: read(position) for position in (*range(len(window.factors)), 2)}
    image, *filter, result = (transpose(rewriter, v, order(at)) for at, v in vectors.items())
    result = _slide(rewriter, window, taps, image, filter, result, options.flatten_depthwise)
    result = transpose(rewriter, result, order(2))  # at most one swap, so its own inverse
    return transfer(vector.TransferWrite.create(result, op.inits[0], [zero] * len(order(2))))


def _window_of(op: linalg.StructuredOp) -> _Window:
    if len(op.inputs) != 2 or len(op.inits) != 1:
        raise Decline("it does not have an image, a filter and one output")
    image, filter, result = op.indexing_maps
    sliding = [dim for dim, loop in enumerate(image.dim_positions) if loop is None]
    is_plain = filter.is_projected_permutation and result.is_projected_permutation
    if len(sliding) != 1 or not is_plain:
        raise Decline("its window does not slide along exactly one dimension")
    [axis] = sliding
    at, kept = image.results[axis], result.selected_dims
    if len(at.dims) != 2 or len(kept) != len(image.results) or kept[axis] not in at.dims:
        raise Decline("the image and the result are not laid out alike")
    pixel, [tap] = kept[axis], at.dims - {kept[axis]}
    stride, dilation = at.coefficient(pixel), at.coefficient(tap)
    start, offset = Dim(pixel) * stride, Dim(tap) * dilation
    if at not in (start + offset, offset + start) or min(stride, dilation) < 1:
        raise Decline("the window does not move forwards in even steps")

    combine, factors = _combiner_and_factors(op)
    loops = [[pixel], [tap], [pixel]]
    if len(kept) == 3 and axis:
        batch, channel, feature = kept[0], image.selected_dims[-1], kept[3 - axis]
        is_pooling = len(factors) == 1 and channel == feature
        channels = [] if is_pooling else dict.fromkeys([channel, feature])
        loops = [[batch, pixel, channel], [tap, *channels], [batch, pixel, feature]]
    used = [map.used_dims for map in op.indexing_maps]
    expected = [{*loops[0], tap}, set(loops[1]), set(loops[2])]
    if used != expected or tap in kept or len(used[0] | used[1]) != op.num_loops:
        raise Decline("its loops are not those of a plain or depthwise convolution, or a pooling")
    if len(factors) == 1 and len(loops[1]) > 1:
        raise Decline("a pooling cannot mix channels")
    return _Window(pixel, tap, stride, dilation, loops, combine, factors)


def _combiner_and_factors(op: linalg.StructuredOp) -> tuple[Operation, Sequence[Value]]:
    for argument in op.body.arguments:
        require_number(argument.type)
    reduction = reduction_of(op, 0)
    if reduction is None or combining_kind(reduction.combiner) is None:
        raise Decline("the output is not accumulated by one op that a vector can reduce with")
    factors = multiplicands_of(op) or [reduction.term]
    if list(map(_uncast, factors)) != op.body.arguments[: len(factors)]:
        raise Decline("the body does more than convert, multiply and accumulate")
    return reduction.combiner, factors


def _uncast(value: Value) -> Value:
    cast = value.owner
    return cast.operands[0] if cast and len(cast.operands) == 1 and is_elementwise(cast) else value


def _slide(
    builder: Builder,
    window: _Window,
    taps: int,
    image: Value,
    filters: Sequence[Value],
    result: Value,
    flatten: bool,
) -> Value:
    axis = window.loops[2].index(window.pixel)
    pixels = vector_type(result).shape[axis]
    width = pixels if window.stride == 1 else 1  # of the pixels that lie side by side
    starts, origin = range(0, pixels, width), [0] * vector_type(result).rank

    def along_pixels(at: int, others: Sequence[int]) -> list[int]:
        return [*others[:axis], at, *others[axis + 1 :]]

    def cut(whole: Value, start: int) -> Value:
        offsets, sizes = along_pixels(start, origin), along_pixels(width, vector_type(whole).shape)
        return builder.emit(vector.ExtractStridedSlice.create(whole, offsets, sizes))

    seen = {
        (tap, start): cut(image, start * window.stride + tap * window.dilation)
        for tap, start in product(range(taps), starts)
    }
    weights = [builder.emit(vector.Extract.create(f, [at])) for f in filters for at in range(taps)]
    sums = {start: cut(result, start) for start in starts}
    for (tap, start), part in seen.items():
        if not weights:
            part = _converted(builder, part, window.factors[0])
            sums[start] = builder.emit(type(window.combine)([part, sums[start]], [part.type]))
        elif window.is_depthwise:
            sums[start] = _scale_channels(builder, window, part, weights[tap], sums[start], flatten)
        else:
            sums[start] = _contract_channels(builder, window, part, weights[tap], sums[start])
    for start, part in sums.items():
        result = builder.emit(
            vector.InsertStridedSlice.create(part, result, along_pixels(start, origin))
        )
    return result


def _converted(builder: Builder, value: Value, factor: Value) -> Value:
    """As the body converts an element to this factor."""
    return builder.emit(on_operands(factor.owner, [value])) if factor.owner else value


def _contract_channels(
    builder: Builder, window: _Window, part: Value, weights: Value, acc: Value
) -> Value:
    part = _converted(builder, part, window.factors[0])
    weights = _converted(builder, weights, window.factors[1])
    kind = combining_kind(window.combine)
    assert kind
    if len(window.loops[1]) == 1:
        return builder.emit(vector.OuterProduct.create(part, weights, acc, kind))
    loops = [PARALLEL, PARALLEL, PARALLEL, REDUCTION]
    return builder.emit(vector.Contract.create(part, weights, acc, _CHANNELS_MIXED, loops, kind))


def _scale_channels(
    builder: Builder, window: _Window, part: Value, weights: Value, acc: Value, flatten: bool
) -> Value:
    """`acc + part * weights`, with a weight for each channel."""
    emit, type = builder.emit, vector_type(acc)
    batch, width, channels = type.shape
    if flatten:
        flat = type.with_shape([batch, width * channels])
        part = emit(vector.ShapeCast.create(part, flat.with_element(vector_type(part).element)))
        acc = emit(vector.ShapeCast.create(acc, flat))
    part = _converted(builder, part, window.factors[0])
    if flatten:
        weights = emit(vector.Shuffle.create(weights, weights, [*range(channels)] * width))
    wide = from_extents(extents(acc.type), vector_type(weights).element)
    weights = _converted(builder, emit(vector.Broadcast.create(weights, wide)), window.factors[1])
    if isinstance(type.element, FloatType):
        total = emit(vector.FMA.create(part, weights, acc))
    else:
        total = emit(on_operands(window.combine, [emit(arith.MulI.create(part, weights)), acc]))
    return emit(vector.ShapeCast.create(total, type)) if flatten else total
