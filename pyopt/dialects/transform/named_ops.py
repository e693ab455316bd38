"""Ops that turn a linalg op into named ones."""

from pyopt.dialects.transform.base import SIGNATURE, ReplacingForm
from pyopt.ir.attribute_kinds import numbered_cases
from pyopt.ir.fields import Property
from pyopt.ir.types import i32

_INPUT = numbered_cases(
    ("lhs", "rhs"), i32, "Input to transpose when converting matmul ops to transposed variants"
)


class Specialize(ReplacingForm, name="transform.structured.specialize"):
    """Turns a `linalg.generic` into the named op that it spells out."""


class Decompose(ReplacingForm, name="transform.structured.decompose"):
    """Turns a 2-D convolution or pooling that is 1 high, or 1 wide, into a 1-D one."""


class TransposeConv2D(ReplacingForm, name="transform.structured.transpose_conv2d"):
    """Transposes the filter of a `linalg.conv_2d_nhwc_fhwc`, for `conv_2d_nhwc_hwcf`."""


class TransposeMatmul(ReplacingForm, name="transform.structured.transpose_matmul"):
    """Transposes one input of a matrix product, which then reads it by columns."""

    syntax = f"$target (`<` $input^ `>`)? {SIGNATURE}"

    input = Property(_INPUT, "inputToTranspose", default="lhs")


class WinogradConv2D(ReplacingForm, name="transform.structured.winograd_conv2d"):
    """Turns a `linalg.conv_2d_nhwc_fhwc` into Winograd's three transforms and a matrix product."""

    fmr = Property(numbered_cases(("F_2_3", "F_4_3", "F_2_5"), i32, "allowed Winograd Conv2D fmr"))


class DecomposeWinograd(ReplacingForm, name="transform.structured.decompose_winograd_op"):
    """Turns one of Winograd's transforms into loops of small matrix products."""
