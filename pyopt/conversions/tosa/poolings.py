"""The greatest and the mean of each window."""

from collections.abc import Sequence

from pyopt.conversions.tosa.emission import (
    empty,
    filled,
    folded_dim,
    generic,
    is_zero,
    limits,
    loop_index,
    mapped,
    number,
    result_sizes,
    saturated,
    width_of,
    zero_point_as,
)
from pyopt.conversions.tosa.fixed_point import scaled
from pyopt.conversions.tosa.formulas import ignores_nan
from pyopt.conversions.tosa.guards import (
    is_float,
    is_unsigned,
    lowering,
    require_alike,
    require_numbers,
)
from pyopt.conversions.tosa.reductions import search
from pyopt.conversions.tosa.windows import count_windows, input_size, padded
from pyopt.dialects import linalg, math, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import VectorType, element_type, i8, i32, i64, index
from pyopt.rewrite import Builder, Converter


@lowering
def max_pool_to_named(op: tosa.MaxPool2D, rewriter: Converter) -> Value:
    """max_pool2d(x) -> pooling_nhwc_max(pad(x)), or a generic if it ignores NaN"""
    require_numbers(op.input)
    input, (start, choose) = rewriter.value(op.input), search(op)
    element, sizes = element_type(input.type), _sizes(op, rewriter)
    input, window, init = _operands(op, rewriter, input, sizes, element, start)
    if ignores_nan(op):
        maps = linalg.PoolingNhwcMax.formula.maps(tuple(op.stride), (1, 1))
        return generic(rewriter, [input, window], [init], maps, lambda x, _, y: choose(y, x))[0]
    kind = linalg.PoolingNhwcMaxUnsigned if is_unsigned(op.input.type) else linalg.PoolingNhwcMax
    return _pool(op, rewriter, kind, [input, window, init])


@lowering
def avg_pool_to_named(op: tosa.AvgPool2D, rewriter: Converter) -> Value:
    """avg_pool2d(x) -> pooling_nhwc_sum(pad(x)) / the pixels of x that each window covers"""
    require_alike(op.input.type, op.acc_type, op.result.type)
    element, sizes = element_type(op.result.type), _sizes(op, rewriter)
    operands = _operands(op, rewriter, op.input, sizes, op.acc_type, 0)
    sums = _pool(op, rewriter, linalg.PoolingNhwcSum, operands)
    counts = [Scalar(rewriter, folded_dim(rewriter, sums, axis)) for axis in (1, 2)]
    one = number(rewriter, 1, index)
    lasts = [count - one for count in counts]

    def body(total: Scalar, _: Scalar) -> Scalar:
        zero = total.like(0, index)
        rows, columns = (_covered(op, axis, lasts[axis], zero, one) for axis in (0, 1))
        count = (rows * columns).cast(i32)
        if is_float(op.input):
            return (total / count.cast(total.type)).cast(element)
        return _integer_mean(op, total, count).cast(element)

    return mapped(rewriter, [sums], empty(rewriter, sizes, element), body)


def _sizes(op: tosa.Pool, builder: Builder) -> list[Mixed]:
    def measure(axis: int) -> Value:
        size = input_size(builder, op, axis)
        if axis in (0, 3):
            return size.value
        return count_windows(op, axis - 1, size, builder.constant(op.kernel[axis - 1]))

    return result_sizes(op, measure)


def _operands(
    op: tosa.Pool, builder: Builder, input: Value, sizes: list[Mixed], element: Type, start: float
) -> list[Value]:
    """The padded input, a tensor whose shape is the window's, and the output."""
    if any(op.pad):
        input = padded(op, input, number(builder, start, element_type(input.type)))
    init = filled(builder, sizes, element, number(builder, start, element))
    return [input, empty(builder, op.kernel, element), init]


def _pool(
    op: tosa.Pool, builder: Builder, kind: type[linalg.NamedOp], operands: Sequence[Value]
) -> Value:
    strides, dilations = (
        DenseElementsAttr.from_numbers(VectorType((2,), i64), each) for each in (op.stride, (1, 1))
    )
    pool = kind.create(operands[:2], operands[2:], strides=strides, dilations=dilations)
    return builder.emit(pool)


def _covered(op: tosa.Pool, axis: int, last: Scalar, zero: Scalar, one: Scalar) -> Scalar:
    """Along an axis, the size of the window less what lies in the padding on either side."""
    inside = zero.builder
    stride, count = zero.like(op.stride[axis]), zero.like(op.kernel[axis])
    before = loop_index(inside, axis + 1)
    distances = [each * stride for each in (before, last.at(inside) - before)]
    for distance, width in zip(distances, op.pad[2 * axis :], strict=False):
        if width:
            count += (distance - width).min(zero)
    return one.at(inside).max(count)


def _integer_mean(op: tosa.AvgPool2D, total: Scalar, count: Scalar) -> Scalar:
    """tosa divides by multiplying with a reciprocal of 30 bits, which decides how it rounds."""
    if not is_zero(op.input_zp):
        total -= count * zero_point_as(total.builder, op.input_zp, i32)
    one, width = count.like(1), count.like(32)
    bits = (width - (count - one).apply(math.CountLeadingZeros)).unsigned
    multiplier = (((1 << 30) + 1 << bits.cast(i64)) / count.unsigned.cast(i64)).cast(i32)
    mean = scaled(total, multiplier, bits.cast(i8) + 30)
    if not is_zero(op.output_zp):
        mean += zero_point_as(total.builder, op.output_zp, i32)
    element = element_type(op.result.type)
    return saturated(mean, *limits(element)) if width_of(element) <= i32.width else mean
