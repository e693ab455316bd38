"""Casts to and from narrow floats, as arithmetic on their bits and those of an f32."""

from itertools import pairwise

from pyopt.dialects import arith
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Value
from pyopt.ir.types import IntegerType, bf16, f32, i8, i16, i32
from pyopt.rewrite import Decline, NoMatch, PatternSet, Rewriter

of_bf16, of_f8e8m0, of_f4e2m1 = PatternSet(), PatternSet(), PatternSet()

_I4 = IntegerType(4)
_F32_FRACTION_BITS = 23
_F32_INFINITY = 0x7F800000
_LEAST_F8E8M0 = 0x400000  # the bits of 2^-127, which as an f32 is subnormal
_F4_MAGNITUDES = (0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)  # by their bit patterns


def _source(op: arith.ExtF | arith.TruncF, rewriter: Rewriter, narrow: str) -> Scalar:
    """Declines unless the op's narrower type is this one, and it rounds to the nearest."""
    if str(op.source_element if isinstance(op, arith.ExtF) else op.result_element) != narrow:
        raise NoMatch(f"the narrower type is not {narrow}")
    if "roundingmode" in op.properties:
        raise Decline("the cast has a rounding mode")
    return Scalar(rewriter, op.source).unsigned


@of_bf16.add
def extend_bf16(op: arith.ExtF, rewriter: Rewriter) -> Value:
    """extf %x : bf16 to f32 -> its bits, in the upper half"""
    x = _source(op, rewriter, "bf16")
    if op.result_element is not f32:
        raise Decline("the result is not f32")
    return (x.bitcast(i16).cast(i32) << 16).bitcast(f32).value


@of_bf16.add
def truncate_to_bf16(op: arith.TruncF, rewriter: Rewriter) -> Value:
    """truncf %x : f32 to bf16 -> the upper half of its bits, after a carry that rounds to even"""
    x = _source(op, rewriter, "bf16")
    if op.source_element is not f32:
        raise Decline("the operand is not f32")
    is_nan = x != x
    almost_half, nan = x.like(0x7FFF, i32), x.like(0x7FC0, i16)
    sixteen, one = x.like(16, i32), x.like(1, i32)
    bits = x.bitcast(i32)
    is_odd = (bits >> sixteen) & one
    upper = ((bits + (is_odd + almost_half)) >> sixteen).cast(i16)
    return is_nan.select(nan, upper).bitcast(bf16).value


@of_f8e8m0.add
def extend_f8e8m0(op: arith.ExtF, rewriter: Rewriter) -> Value:
    """extf %x : f8E8M0FNU to f32 -> its bits as the exponent, or NaN if all are set"""
    bits = _source(op, rewriter, "f8E8M0FNU").bitcast(i8)
    wide = (bits == 0).select(_LEAST_F8E8M0, bits.cast(i32) << _F32_FRACTION_BITS)
    return (bits == -1).select(-1, wide).bitcast(f32).cast(op.result_element).value


@of_f8e8m0.add
def truncate_to_f8e8m0(op: arith.TruncF, rewriter: Rewriter) -> Value:
    """truncf %x : f32 to f8E8M0FNU -> the exponent of the nearest power of two"""
    bits = _source(op, rewriter, "f8E8M0FNU").cast(f32).bitcast(i32)
    bits = bits.min(_F32_INFINITY)  # what is negative or not finite becomes NaN
    nearest = (bits + (1 << _F32_FRACTION_BITS - 1)) >> _F32_FRACTION_BITS
    exponent = (bits < _LEAST_F8E8M0 * 3 // 2).select(0, nearest)
    return exponent.cast(i8).bitcast(op.result_element).value


@of_f4e2m1.add
def extend_f4e2m1(op: arith.ExtF, rewriter: Rewriter) -> Value:
    """extf %x : f4E2M1FN to f32 -> one of eight magnitudes, with its sign"""
    bits = _source(op, rewriter, "f4E2M1FN").bitcast(_I4)
    code, magnitude = bits & 7, bits.like(0, op.result_element)
    for pattern, number in enumerate(_F4_MAGNITUDES[1:], 1):
        magnitude = (code == pattern).select(number, magnitude)
    negated = -magnitude
    return (code == bits).select(magnitude, negated).value


@of_f4e2m1.add
def truncate_to_f4e2m1(op: arith.TruncF, rewriter: Rewriter) -> Value:
    """truncf %x : f32 to f4E2M1FN -> its sign, and how many midpoints of magnitudes it passes"""
    x, width = _source(op, rewriter, "f4E2M1FN"), max(op.source_element.width, f32.width)
    x = x if width > f32.width else x.cast(f32)
    is_negative = x.bitcast(IntegerType(width)).signed < 0
    magnitude, code = is_negative.select(-x, x), x.like(0, _I4)
    for pattern, (below, above) in enumerate(pairwise(_F4_MAGNITUDES), 1):
        predicate = "ugt" if pattern % 2 else "uge"  # a tie goes to the even pattern
        code = magnitude.compare(predicate, (below + above) / 2).select(pattern, code)
    return is_negative.select(code | -8, code).bitcast(op.result_element).value
