"""Resampling of images, by the nearest pixel or between the four around."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.conversions.tosa.emission import (
    dim,
    element_at,
    empty,
    expansion,
    groups_around,
    loop_index,
    mapped,
    number,
    saturated,
    signless,
)
from pyopt.conversions.tosa.guards import (
    constant_list,
    is_float,
    lowering,
    require_alike,
    result_shape,
)
from pyopt.dialects import arith, shaped, tensor, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.types import element_type, i32, index
from pyopt.rewrite import Builder, Converter, Decline

_PIXELS = 1, 2


class _Axis(NamedTuple):
    """Sample `i` lies at `(i * step + offset) / unit`, counted in pixels of the input."""

    size: int
    unit: int
    step: int
    offset: int
    border: int


class _Place(NamedTuple):
    """Where a sample lies along one axis: in a pixel, and some way towards the next."""

    is_only_pixel: bool
    pixel: Scalar
    way: Scalar  # for integers a count of `unit`, and for floats a fraction
    unit: Scalar
    last: Scalar


@lowering
def resize_to_generic(op: tosa.Resize, rewriter: Converter) -> Value:
    """resize(x) -> generic {extract x[...]}, and a broadcast along any axis of one pixel"""
    scale, offset, border = (constant_list(each, "geometry") for each in op.operands[1:])
    source, element = op.input.ranked_type, element_type(op.result.type)
    if op.mode == "BILINEAR":
        require_alike(source, element)
    if element is not source.element and (is_float(op.input) or op.mode != "BILINEAR"):
        raise Decline("only interpolation of integers can change their type")
    axes = list(map(_Axis, source.shape[1:3], scale[::2], scale[1::2], offset, border))
    shape, units = result_shape(op), [i for i in _PIXELS if source.shape[i] == 1]

    def sizes(shape: Sequence[int]) -> list[Mixed]:
        return [measure(i) if size == DYNAMIC else size for i, size in enumerate(shape)]

    def measure(i: int) -> Value:
        size = Scalar(rewriter, dim(rewriter, op.input, i))
        if i in _PIXELS:
            _, unit, step, offset, border = axes[i - 1]
            size = ((size - 1) * unit + (border - offset)) / step + 1
        return size.value

    if len(units) == len(_PIXELS):
        result = _scale_pixel(op, rewriter, axes)
    else:
        init = empty(
            rewriter, sizes([1 if i in units else n for i, n in enumerate(shape)]), element
        )
        result = mapped(rewriter, [], init, lambda out: _sample(op, axes, out))
    if all(shape[i] == 1 for i in units):
        return result
    lines = rewriter.emit(tensor.CollapseShape.create(result, groups_around(4, units)))
    loops = [i for i in range(4) if i not in units]
    return mapped(rewriter, [(lines, loops)], empty(rewriter, sizes(shape), element))


def _scale_pixel(op: tosa.Resize, builder: Builder, axes: Sequence[_Axis]) -> Value:
    """For an image of one pixel, which has all the weight."""
    if is_float(op.input) or op.mode != "BILINEAR":
        return op.input
    element, groups = element_type(op.result.type), groups_around(4, _PIXELS)
    pixel = builder.emit(tensor.CollapseShape.create(op.input, groups))
    init = empty(builder, shaped.unfolded_sizes_of(builder, op.input)[::3], element)
    result = mapped(
        builder, [pixel], init, lambda x, _: x.cast(element) * axes[0].unit * axes[1].unit
    )
    return builder.emit(expansion(builder, result, groups, op.input.ranked_type.shape))


def _sample(op: tosa.Resize, axes: Sequence[_Axis], out: Scalar) -> Scalar:
    inside = out.builder
    batch, *position, channel = (loop_index(inside, loop) for loop in range(4))
    zero = number(inside, 0, i32)
    y, x = _places(op, axes, position, zero, out)
    one = zero.like(1)
    if op.mode != "BILINEAR":
        row, column = (_nearest(place, zero, one) for place in (y, x))
        return element_at(inside, op.input, batch, row, column, channel)
    rows, columns = (_neighbours(place, zero, one) for place in (y, x))
    corners = [element_at(inside, op.input, batch, r, c, channel) for r in rows for c in columns]
    corners = [each.cast(out.type) for each in corners]
    if is_float(op.input):
        unit = out.like(1)
        y, x = y._replace(unit=unit), x._replace(unit=unit)
    else:
        across, down = x.way.cast(out.type), y.way.cast(out.type)
        y = y._replace(way=down, unit=y.unit.cast(out.type))
        x = x._replace(way=across, unit=x.unit.cast(out.type))
    return _between(y, _between(x, *corners[:2]), _between(x, *corners[2:]))


def _places(
    op: tosa.Resize, axes: Sequence[_Axis], position: Sequence[Scalar], zero: Scalar, out: Scalar
) -> list[_Place]:
    inside, floats = zero.builder, is_float(op.input)
    no_way = out.like(0) if signless(out.type) is out.type else zero
    lasts = [
        zero.like(dim(inside, op.input, i)).cast(i32) - 1
        if axis.size == DYNAMIC
        else zero.like(axis.size - 1)
        for i, axis in zip(_PIXELS, axes, strict=True)
    ]
    samples = [each.cast(i32) for each in position]
    scales = [(zero.like(axis.unit), zero.like(axis.step)) for axis in axes]
    offsets = [zero.like(axis.offset) for axis in axes]
    for axis in axes:
        zero.like(axis.border)
    places = []
    for axis, sample, (unit, step), offset, last in zip(
        axes, samples, scales, offsets, lasts, strict=True
    ):
        if axis.size == 1:
            places.append(_Place(True, zero, no_way if floats else zero, unit, last))
            continue
        at = sample * step + offset
        # Before the first pixel, a division toward zero would give a negative weight.
        weighs_early = axis.offset < 0 and op.mode == "BILINEAR"
        pixel = at.apply(arith.FloorDivSI, unit) if floats or weighs_early else at / unit
        way = at % unit if floats and not weighs_early else at - pixel * unit
        if floats:
            way = way.cast(out.type) / unit.unsigned.cast(out.type)
        places.append(_Place(False, pixel, way, unit, last))
    return places


def _nearest(place: _Place, zero: Scalar, one: Scalar) -> Scalar:
    if place.is_only_pixel:
        return zero.like(0, index)
    way = place.way
    is_past_half = way >= 0.5 if is_float(way.value) else way << one >= place.unit
    return saturated(place.pixel + is_past_half.select(one, zero), zero, place.last).cast(index)


def _neighbours(place: _Place, zero: Scalar, one: Scalar) -> list[Scalar]:
    pixels = [saturated(each, zero, place.last) for each in (place.pixel, place.pixel + one)]
    return [each.cast(index) for each in pixels]


def _between(place: _Place, first: Scalar, second: Scalar) -> Scalar:
    if place.is_only_pixel:
        return first if is_float(first.value) else first * place.unit
    return first * (place.unit - place.way) + second * place.way
