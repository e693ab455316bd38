"""Operators on images, whose axes are the batch, the pixels and then the channels."""

from collections.abc import Sequence
from operator import mul
from typing import ClassVar

from pyopt.dialects.tosa.families import RESIZE_MODE, HasModes, HasNanMode, Operator, mode_kind
from pyopt.dialects.tosa.shapes import Shape, constant_integers, first_known, if_known, sizes_of
from pyopt.dialects.tosa.types import ZERO_POINT, shape_of_rank, tensor_of_rank
from pyopt.ir import DYNAMIC, Type
from pyopt.ir.constraints import BOOL, I64_ARRAY, AttributeKind, type_kind
from pyopt.ir.fields import Operand, OptionalProperty, Property, Result
from pyopt.ir.types import IntegerType, f16, f32, i32

_IMAGES, _VOLUMES = tensor_of_rank(4), tensor_of_rank(5)
_ACCUMULATOR = type_kind(Type, "type attribute of").where(
    "32-bit signless integer or 48-bit signless integer or 16-bit float or 32-bit float",
    lambda type: type in (i32, IntegerType(48), f16, f32),
)


def _integers(count: int) -> AttributeKind[Sequence[int]]:
    return I64_ARRAY.where(f"with exactly {count} elements", lambda items: len(items) == count)


class Windowed(Operator):
    """A window slides over the padded pixels. `pad` has the widths before and after each axis."""

    input = Operand(_IMAGES)
    stride = Property(_integers(2))
    pad = Property(_integers(4))
    result = Result(_IMAGES)

    def window(self) -> Sequence[int]:
        """How many pixels it spans along each axis."""
        raise NotImplementedError

    def channels(self) -> int:
        """Of the result."""
        return sizes_of(self.input, 4)[-1]

    def travel(self) -> list[int]:
        """How far the window can move along each axis."""
        pixels = sizes_of(self.input, len(self.stride) + 2)[1:-1]
        axes = zip(pixels, self.pad[::2], self.pad[1::2], self.window(), strict=True)
        return [if_known(lambda size, low, high, span: low + size + high - span, *a) for a in axes]

    def infer_shape(self) -> Shape:
        axes = zip(self.travel(), self.stride, strict=True)
        pixels = (if_known(lambda way, step: way // step + 1, *axis) for axis in axes)
        return sizes_of(self.input, 1)[0], *pixels, self.channels()


class Pool(Windowed):
    kernel = Property(_integers(2))

    def window(self) -> Sequence[int]:
        return self.kernel


class MaxPool2D(HasNanMode, Pool, name="tosa.max_pool2d"):
    """The greatest in each window."""


class AvgPool2D(Pool, name="tosa.avg_pool2d"):
    """The mean of each window, not counting the padding."""

    input_zp = Operand(ZERO_POINT)
    output_zp = Operand(ZERO_POINT)
    acc_type = Property(_ACCUMULATOR)


class Weighted(Operator):
    """It sums products with weights in `acc_type`, and adds a bias to each channel."""

    input = Operand(_IMAGES)
    weight = Operand(_IMAGES)
    bias = Operand(tensor_of_rank(1))
    input_zp = Operand(ZERO_POINT)
    weight_zp = Operand(ZERO_POINT)
    acc_type = Property(_ACCUMULATOR)
    local_bound = OptionalProperty(BOOL, implied=False)
    result = Result(_IMAGES)

    def filters(self) -> int:
        return sizes_of(self.weight, 1)[0]

    def channels(self) -> int:
        [biases] = sizes_of(self.bias, 1)
        return first_known(self.filters(), DYNAMIC if biases == 1 else biases)

    def infer_element(self) -> Type:
        return self.acc_type if isinstance(self.acc_type, IntegerType) else super().infer_element()


class Convolution(Weighted, Windowed):
    kernel_axes: ClassVar[slice] = slice(1, -1)  # of the weights

    dilation = Property(_integers(2))

    def window(self) -> Sequence[int]:
        kernel = sizes_of(self.weight, len(self.stride) + 2)[self.kernel_axes]
        axes = zip(kernel, self.dilation, strict=True)
        return [if_known(lambda size, gap: (size - 1) * gap + 1, *axis) for axis in axes]


class Conv2D(Convolution, name="tosa.conv2d"):
    """A convolution of NHWC images with FHWC weights."""


class Conv3D(Convolution, name="tosa.conv3d"):
    """A convolution of NDHWC volumes with FDHWC weights."""

    input = Operand(_VOLUMES)
    weight = Operand(_VOLUMES)
    stride = Property(_integers(3))
    pad = Property(_integers(6))
    dilation = Property(_integers(3))
    result = Result(_VOLUMES)


class DepthwiseConv2D(Convolution, name="tosa.depthwise_conv2d"):
    """Convolves each channel of NHWC images with M filters of its own, from HWCM weights."""

    kernel_axes = slice(2)

    def filters(self) -> int:
        *_, channels, multiplier = sizes_of(self.weight, 4)
        return if_known(mul, first_known(sizes_of(self.input, 4)[-1], channels), multiplier)


class TransposeConv2D(Weighted, name="tosa.transpose_conv2d"):
    """The transpose of a convolution: each pixel adds a window to the result."""

    out_pad = Property(_integers(4))
    stride = Property(_integers(2))

    def infer_shape(self) -> Shape:
        batch, *pixels, _ = sizes_of(self.input, 4)
        added = map(sum, zip(self.out_pad[::2], self.out_pad[1::2], strict=True))
        axes = zip(pixels, self.stride, sizes_of(self.weight, 4)[1:3], added, strict=True)
        sizes = (if_known(lambda n, step, span, pad: (n - 1) * step + span + pad, *a) for a in axes)
        return batch, *sizes, self.channels()


class Resize(HasModes, Operator, name="tosa.resize"):
    """Resamples images. `scale` has a numerator and a denominator for each axis."""

    input = Operand(_IMAGES)
    scale = Operand(shape_of_rank(4))
    offset = Operand(shape_of_rank(2))
    border = Operand(shape_of_rank(2))
    mode = Property(mode_kind(RESIZE_MODE, "resize/upsampling strategies"))
    result = Result(_IMAGES)

    def infer_shape(self) -> Shape:
        batch, *pixels, channels = sizes_of(self.input, 4)
        scale, offset, border = map(constant_integers, self.operands[1:])
        if not (scale and offset and border):
            return batch, DYNAMIC, DYNAMIC, channels
        axes = zip(pixels, scale[::2], scale[1::2], offset, border, strict=True)
        return batch, *(if_known(_resized, *axis) for axis in axes), channels


def _resized(size: int, numerator: int, denominator: int, offset: int, border: int) -> int:
    return ((size - 1) * numerator - offset + border) // denominator + 1
