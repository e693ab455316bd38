"""Operators on images, whose axes are the batch, the pixels and then the channels."""

from collections.abc import Sequence
from operator import mul
from typing import ClassVar

from pyopt.dialects.tosa.checks import check_at_least, check_same_elements, check_zero_point
from pyopt.dialects.tosa.families import RESIZE_MODE, HasModes, HasNanMode, Operator, mode_kind
from pyopt.dialects.tosa.shapes import (
    Shape,
    constant_integers,
    first_known,
    if_known,
    sizes_agree,
    sizes_of,
)
from pyopt.dialects.tosa.types import ZERO_POINT, shape_of_rank, stored_element, tensor_of_rank
from pyopt.ir import DYNAMIC, Type
from pyopt.ir.attribute_kinds import BOOL, I64_ARRAY, AttributeKind, type_kind
from pyopt.ir.fields import Operand, OptionalProperty, Property, Result
from pyopt.ir.types import FloatType, IntegerType, bf16, f16, f32, i8, i16, i32

_IMAGES, _VOLUMES = tensor_of_rank(4), tensor_of_rank(5)
_PIXELS = slice(1, -1)
_ACCUMULATOR = type_kind(Type, "type attribute of").where(
    "32-bit signless integer or 48-bit signless integer or 16-bit float or 32-bit float",
    lambda type: type in (i32, IntegerType(48), f16, f32),
)

# By the type of the input. Any other type may be summed in any.
_SUMMED_IN: dict[Type, tuple[Type, ...]] = {
    i8: (i32,),
    i16: (IntegerType(48),),
    FloatType("f8E5M2"): (f16,),
    FloatType("f8E4M3FN"): (f16,),
    f16: (f16, f32),
    bf16: (f32,),
    f32: (f32,),
}


def _check_accumulator(op: "AvgPool2D | Weighted", allowed: Sequence[Type] | None) -> None:
    if allowed and op.acc_type not in allowed:
        element, wanted = stored_element(op.input), "/".join(map(str, allowed))
        raise op.error(f"accumulator type for {element} tensor is not {wanted}")


def _count_stops(travel: Sequence[tuple[int, int]]) -> list[int]:
    return [if_known(lambda way, step: way // step + 1, *axis) for axis in travel]


def _check_whole_steps(op: Operator, travel: Sequence[tuple[int, int]]) -> None:
    for way, step in travel:
        if way != DYNAMIC and way % step:
            raise op.error(
                "expected the distance from the first position to the last to be wholly "
                f"divisible by the step, got {way} / {step}"
            )


def _integers(count: int) -> AttributeKind[Sequence[int]]:
    return I64_ARRAY.where(f"with exactly {count} elements", lambda items: len(items) == count)


class Windowed(Operator):
    """A window slides over the padded pixels. `pad` has the widths before and after each axis."""

    checked_axes = _PIXELS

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

    def _travel(self) -> list[tuple[int, int]]:
        """For each axis, how far the window can move, and its step."""
        pixels = sizes_of(self.input, len(self.stride) + 2)[_PIXELS]
        axes = zip(pixels, self.pad[::2], self.pad[1::2], self.window(), strict=True)
        ways = (if_known(lambda size, low, high, span: low + size + high - span, *a) for a in axes)
        return list(zip(ways, self.stride, strict=True))

    def infer_shape(self) -> Shape:
        return sizes_of(self.input, 1)[0], *_count_stops(self._travel()), self.channels()

    def verify_operands(self) -> None:
        check_at_least(self, 0, "padding", self.pad)
        check_at_least(self, 1, "stride", self.stride)
        _check_whole_steps(self, self._travel())


class Pool(Windowed):
    kernel = Property(_integers(2))

    def window(self) -> Sequence[int]:
        return self.kernel

    def verify_operands(self) -> None:
        check_at_least(self, 1, "kernel", self.kernel)
        super().verify_operands()
        if any(width >= self.kernel[side // 2] for side, width in enumerate(self.pad)):
            raise self.error("expected the padding to be less than the size of the kernel")


class MaxPool2D(HasNanMode, Pool, name="tosa.max_pool2d"):
    """The greatest in each window."""

    def verify_operands(self) -> None:
        check_same_elements(self, self.input, self.result)
        super().verify_operands()


class AvgPool2D(Pool, name="tosa.avg_pool2d"):
    """The mean of each window, not counting the padding."""

    input_zp = Operand(ZERO_POINT)
    output_zp = Operand(ZERO_POINT)
    acc_type = Property(_ACCUMULATOR)

    def verify_operands(self) -> None:
        super().verify_operands()
        element = stored_element(self.input)
        is_integer = isinstance(element, IntegerType)
        _check_accumulator(self, (i32,) if is_integer else _SUMMED_IN.get(element))
        check_zero_point(self, "input", self.input, self.input_zp)
        check_zero_point(self, "output", self.result, self.output_zp)


class Weighted(Operator):
    """It sums products with weights in `acc_type`, and adds a bias to each channel."""

    checked_axes = _PIXELS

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

    def verify_operands(self) -> None:
        input, weight, bias, result = map(stored_element, (*self.operands[:3], self.result))
        if isinstance(bias, FloatType) and isinstance(result, FloatType) and bias is not result:
            raise self.error(
                "expect both bias and result to have same element type, "
                f"got '{bias}' and '{result}'"
            )
        if isinstance(input, FloatType) != isinstance(weight, FloatType):
            raise self.error(
                "expect both input and weight to be float or not together, "
                f"got '{input}' and '{weight}'"
            )
        check_zero_point(self, "input", self.input, self.input_zp)
        check_zero_point(self, "weight", self.weight, self.weight_zp)
        _check_accumulator(self, _SUMMED_IN.get(input))
        [biases], channels = sizes_of(self.bias, 1), sizes_of(self.result, 1)[-1]
        if biases != 1 and not sizes_agree(biases, channels):
            raise self.error(
                f"bias channels expected to be equal to output channels ({channels}) or 1, "
                f"got {biases}"
            )
        super().verify_operands()


class Convolution(Weighted, Windowed):
    kernel_axes: ClassVar[slice] = _PIXELS  # of the weights

    dilation = Property(_integers(2))

    def window(self) -> Sequence[int]:
        kernel = sizes_of(self.weight, len(self.stride) + 2)[self.kernel_axes]
        axes = zip(kernel, self.dilation, strict=True)
        return [if_known(lambda size, gap: (size - 1) * gap + 1, *axis) for axis in axes]

    def verify_operands(self) -> None:
        check_at_least(self, 1, "dilation", self.dilation)
        super().verify_operands()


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

    def verify_operands(self) -> None:
        super().verify_operands()
        check_at_least(self, 1, "stride", self.stride)
        kernel = sizes_of(self.weight, 4)[_PIXELS]
        for side, width in enumerate(self.out_pad):
            if (span := kernel[side // 2]) != DYNAMIC and width <= -span:
                raise self.error(
                    f"expected out_pad > {-span}, the negated kernel size, got {width}"
                )


class Resize(HasModes, Operator, name="tosa.resize"):
    """Resamples images. `scale` has a numerator and a denominator for each axis."""

    checked_axes = _PIXELS

    input = Operand(_IMAGES)
    scale = Operand(shape_of_rank(4))
    offset = Operand(shape_of_rank(2))
    border = Operand(shape_of_rank(2))
    mode = Property(mode_kind(RESIZE_MODE, "resize/upsampling strategies"))
    result = Result(_IMAGES)

    def _travel(self) -> list[tuple[int, int]]:
        """For each axis, the way from the first sample to the last, and the step between two."""
        scale, offset, border = map(constant_integers, self.operands[1:])
        if not (scale and offset and border):
            return [(DYNAMIC, DYNAMIC)] * 2
        axes = zip(sizes_of(self.input, 4)[_PIXELS], scale[::2], offset, border, strict=False)
        ways = (if_known(lambda n, up, start, end: (n - 1) * up - start + end, *a) for a in axes)
        return list(zip(ways, scale[1::2], strict=False))

    def infer_shape(self) -> Shape:
        batch, *_, channels = sizes_of(self.input, 4)
        return batch, *_count_stops(self._travel()), channels

    def verify_self(self) -> None:
        """Upstream lets a single pixel be broadcast to any size."""
        if 1 in sizes_of(self.input, 4)[_PIXELS]:
            self.verify_operands()
        else:
            super().verify_self()
            _check_whole_steps(self, self._travel())

    def verify_operands(self) -> None:
        check_at_least(self, 1, "scale", constant_integers(self.scale) or ())
