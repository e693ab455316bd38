"""Fourier transforms, as the sums that define them."""

from collections.abc import Callable, Sequence
from math import tau

from pyopt.conversions.tosa.emission import filled, folded_dim, generic, loop_index, number, reading
from pyopt.conversions.tosa.guards import lowering
from pyopt.dialects import arith, index, shaped, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Mixed, Value
from pyopt.ir.types import FloatType, element_type, i32, i64
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Builder, Converter


@lowering
def rfft_to_generic(op: tosa.RFFT2D, rewriter: Converter) -> Sequence[Value]:
    """rfft2d(x) -> generic {real += x * cos(angle); imag -= x * sin(angle)}"""
    *sizes, width = shaped.sizes_of(rewriter, op.input_real)
    one, two = rewriter.constant(1), rewriter.constant(2)
    half = rewriter.emit_folded(arith.DivUI.create(rewriter.as_value(width), two))
    sizes.append(as_mixed(rewriter.emit_folded(arith.AddI.create(half, one))))

    def add_term(angle: Scalar, x: Scalar, real: Scalar, imag: Scalar) -> list[Scalar]:
        cos, sin = angle.cos(), angle.sin()
        along, across = x * cos, x * sin
        return [real + along, imag - across]

    return _sum_over_pixels(op, rewriter, sizes, add_term)


@lowering
def fft_to_generic(op: tosa.FFT2D, rewriter: Converter) -> Sequence[Value]:
    """fft2d(x, y) -> generic {real + i imag += (x + i y) * exp(-i angle)}"""

    def add_term(angle: Scalar, x: Scalar, y: Scalar, real: Scalar, imag: Scalar) -> list[Scalar]:
        angle = angle * -1 if op.inverse else angle
        cos, sin = angle.cos(), angle.sin()
        along, across = x * cos + y * sin, y * cos - x * sin
        return [real + along, imag + across]

    return _sum_over_pixels(op, rewriter, shaped.sizes_of(rewriter, op.input_real), add_term)


def _sum_over_pixels(
    op: tosa.Fourier, builder: Builder, sizes: list[Mixed], add_term: Callable[..., list[Scalar]]
) -> Sequence[Value]:
    element = element_type(op.input_real.type)
    assert isinstance(element, FloatType)

    def as_float(count: Scalar) -> Scalar:
        return count.unsigned.cast(i64 if element.width > i32.width else i32).cast(element)

    inits = [filled(builder, sizes, element, 0) for _ in op.results]
    periods = [Scalar(builder, folded_dim(builder, op.input_real, axis)) for axis in (1, 2)]
    turn, (height, width) = number(builder, tau, element), map(as_float, periods)

    def body(*elements: Scalar) -> list[Scalar]:
        inside = elements[0].builder
        row, column, y, x = (loop_index(inside, loop) for loop in range(1, 5))
        phases = y.apply(index.Mul, row), x.apply(index.Mul, column)
        # Whole turns are dropped while the numbers are still exact.
        rests = [phase.apply(index.RemU, n) for phase, n in zip(phases, periods, strict=True)]
        down, across = map(as_float, rests)
        return add_term(turn.at(inside) * (down / height + across / width), *elements)

    maps = [reading(5, (0, 3, 4))] * len(op.operands) + [reading(5, (0, 1, 2))] * 2
    return generic(builder, op.operands, inits, maps, body)
