"""What convolutions and poolings share: padding, and the sizes of the result."""

from pyopt.conversions.tosa.emission import dim
from pyopt.dialects import tensor, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Value
from pyopt.rewrite import Builder


def count_windows(op: tosa.Windowed, axis: int, size: Scalar, kernel: Value, gap: int = 1) -> Value:
    """The result's size along an axis of pixels, which are numbered from 0."""
    one = size.like(1)
    padded = size + op.pad[2 * axis] + op.pad[2 * axis + 1]
    span = gap * (size.like(kernel) - one) + one
    return ((padded - span).unsigned / op.stride[axis] + one).value


def input_size(builder: Builder, op: tosa.Windowed, axis: int) -> Scalar:
    return Scalar(builder, dim(builder, op.input, axis))


def padded(op: tosa.Windowed, input: Value, filler: Scalar) -> Value:
    low, high = [0, *op.pad[::2], 0], [0, *op.pad[1::2], 0]
    return filler.builder.emit(tensor.Pad.create(input, low, high, filler.value))
