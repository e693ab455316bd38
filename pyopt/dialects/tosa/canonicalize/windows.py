"""Convolutions, pooling and resizing."""

from pyopt.dialects import tosa
from pyopt.dialects.tosa import constant_integers
from pyopt.dialects.tosa.canonicalize.splats import limits, splat_number
from pyopt.ir import DYNAMIC
from pyopt.ir.types import FloatType, element_type
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()

_WIDEST_PADDING = 8192  # at tosa's level 8K


@patterns.add
def absorb_padding(
    op: tosa.Conv2D | tosa.DepthwiseConv2D | tosa.MaxPool2D, rewriter: Rewriter
) -> Replacement:
    """conv(pad(x)) -> conv(x), with more padding of its own"""
    pad = producer(op.input, tosa.Pad)
    widths = constant_integers(pad.padding)
    if not widths or len(widths) != 8 or min(widths) < 0 or any(widths[:2] + widths[6:]):
        raise Decline("the padding is unknown, or not of the pixels alone")
    total = [own + added for own, added in zip(op.pad, widths[2:6], strict=True)]
    if max(total) > _WIDEST_PADDING:
        raise Decline("the padding would be too wide")
    if isinstance(op, tosa.MaxPool2D):
        if any(width >= op.kernel[side // 2] for side, width in enumerate(total)):
            raise Decline("a window would hold nothing but padding")
        # The least finite float, which upstream takes, is greater than -inf.
        element = element_type(op.input.type)
        is_neutral = splat_number(pad.pad_const) == limits(element)[0]
        is_neutral &= not isinstance(element, FloatType)
    else:
        constant = pad.pad_const.constant
        is_neutral = constant is not None and constant is op.input_zp.constant
    if not is_neutral:
        raise Decline("the op would pad with another number")
    return op.with_fields(input=pad.input, pad=total)


@patterns.add
def pool_of_one_pixel(op: tosa.MaxPool2D, rewriter: Rewriter) -> Replacement:
    """max_pool2d(x) -> x, where both are one pixel"""
    shape = tosa.sizes_of(op.input, 4)
    if op.input.type is not op.result.type or DYNAMIC in shape or shape[1:3] != (1, 1):
        raise Decline("the images are not known to be single pixels")
    return op.input


@fold
def resize_by_one(op: tosa.Resize) -> Folded:
    scale, offset, border = map(constant_integers, op.operands[1:])
    if not scale or scale[::2] != scale[1::2] or not offset == border == (0, 0):
        return None
    # Interpolated integers are not divided by the numerators again.
    is_exact = op.mode != "BILINEAR" or isinstance(element_type(op.input.type), FloatType)
    return op.input if op.input.type is op.result.type and (is_exact or max(scale) == 1) else None
