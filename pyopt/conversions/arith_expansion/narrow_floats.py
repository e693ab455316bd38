"""Casts to and from narrow floats, as arithmetic on their bits and those of an f32."""

from itertools import pairwise

from pyopt.conversions.arith_expansion.formulas import Formulas
from pyopt.dialects import arith
from pyopt.ir import Type, Value
from pyopt.ir.types import FloatType, IntegerType, bf16, element_type, f32, i8, i16, i32
from pyopt.rewrite import Decline, NoMatch, PatternSet, Rewriter

of_bf16, of_f8e8m0, of_f4e2m1 = PatternSet(), PatternSet(), PatternSet()

_I4 = IntegerType(4)
_F32_FRACTION_BITS = 23
_F4_MAGNITUDES = (0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)  # by their bit patterns


def _formulas(op: arith.ExtF | arith.TruncF, rewriter: Rewriter, narrow: str) -> Formulas:
    """Declines unless the op's narrower type is this one, and it rounds to the nearest."""
    if str(op.source_element if isinstance(op, arith.ExtF) else op.result_element) != narrow:
        raise NoMatch(f"the narrower type is not {narrow}")
    if "roundingmode" in op.properties:
        raise Decline("the cast has a rounding mode")
    return Formulas(rewriter, op.result.type)


def _resized(do: Formulas, value: Value, element: Type) -> Value:
    source = element_type(value.type)
    assert isinstance(source, FloatType) and isinstance(element, FloatType)
    if source is element:
        return value
    return do.cast(arith.ExtF if source.width < element.width else arith.TruncF, value, element)


@of_bf16.add
def extend_bf16(op: arith.ExtF, rewriter: Rewriter) -> Value:
    """extf %x : bf16 to f32 -> its bits, in the upper half"""
    do = _formulas(op, rewriter, "bf16")
    if op.result_element is not f32:
        raise Decline("the result is not f32")
    bits = do.cast(arith.ExtUI, do.cast(arith.Bitcast, op.source, i16), i32)
    return do.cast(arith.Bitcast, do(arith.ShLI, bits, do.number(16, i32)), f32)


@of_bf16.add
def truncate_to_bf16(op: arith.TruncF, rewriter: Rewriter) -> Value:
    """truncf %x : f32 to bf16 -> the upper half of its bits, after a carry that rounds to even"""
    do = _formulas(op, rewriter, "bf16")
    if op.source_element is not f32:
        raise Decline("the operand is not f32")
    is_nan = do.compare("une", op.source, op.source)
    almost_half, nan = do.number(0x7FFF, i32), do.number(0x7FC0, i16)
    sixteen, one = do.number(16, i32), do.number(1, i32)
    bits = do.cast(arith.Bitcast, op.source, i32)
    is_odd = do(arith.AndI, do(arith.ShRUI, bits, sixteen), one)
    rounded = do(arith.AddI, bits, do(arith.AddI, is_odd, almost_half))
    upper = do.cast(arith.TruncI, do(arith.ShRUI, rounded, sixteen), i16)
    return do.cast(arith.Bitcast, do.select(is_nan, nan, upper), bf16)


@of_f8e8m0.add
def extend_f8e8m0(op: arith.ExtF, rewriter: Rewriter) -> Value:
    """extf %x : f8E8M0FNU to f32 -> its bits as the exponent, or NaN if all are set"""
    do = _formulas(op, rewriter, "f8E8M0FNU")
    bits = do.cast(arith.Bitcast, op.source, i8)
    nan, wide_nan = do.number(-1, i8), do.number(-1, i32)
    shift = do.number(_F32_FRACTION_BITS, i32)
    exponent = do(arith.ShLI, do.cast(arith.ExtUI, bits, i32), shift)
    wide = do.select(do.compare("eq", bits, nan), wide_nan, exponent)
    return _resized(do, do.cast(arith.Bitcast, wide, f32), op.result_element)


@of_f8e8m0.add
def truncate_to_f8e8m0(op: arith.TruncF, rewriter: Rewriter) -> Value:
    """truncf %x : f32 to f8E8M0FNU -> the bits of its exponent"""
    do = _formulas(op, rewriter, "f8E8M0FNU")
    bits = do.cast(arith.Bitcast, _resized(do, op.source, f32), i32)
    exponent = do(arith.ShRUI, bits, do.number(_F32_FRACTION_BITS, i32))
    return do.cast(arith.Bitcast, do.cast(arith.TruncI, exponent, i8), op.result_element)


@of_f4e2m1.add
def extend_f4e2m1(op: arith.ExtF, rewriter: Rewriter) -> Value:
    """extf %x : f4E2M1FN to f32 -> one of eight magnitudes, with its sign"""
    do = _formulas(op, rewriter, "f4E2M1FN")
    bits = do.cast(arith.Bitcast, op.source, _I4)
    code, magnitude = do(arith.AndI, bits, do.number(7, _I4)), do.number(0)
    for pattern, number in enumerate(_F4_MAGNITUDES[1:], 1):
        matches = do.compare("eq", code, do.number(pattern, _I4))
        magnitude = do.select(matches, do.number(number), magnitude)
    negated = rewriter.emit(arith.NegF.create(magnitude))
    return do.select(do.compare("eq", code, bits), magnitude, negated)


@of_f4e2m1.add
def truncate_to_f4e2m1(op: arith.TruncF, rewriter: Rewriter) -> Value:
    """truncf %x : f32 to f4E2M1FN -> its sign, and how many midpoints of magnitudes it passes"""
    do = _formulas(op, rewriter, "f4E2M1FN")
    source = op.source if op.source_element.width > 32 else _resized(do, op.source, f32)
    wide = element_type(source.type)
    assert isinstance(wide, FloatType)
    integer = IntegerType(wide.width)
    is_negative = do.compare("slt", do.cast(arith.Bitcast, source, integer), do.number(0, integer))
    magnitude = do.select(is_negative, rewriter.emit(arith.NegF.create(source)), source)
    code = do.number(0, _I4)
    for pattern, (below, above) in enumerate(pairwise(_F4_MAGNITUDES), 1):
        predicate = "ugt" if pattern % 2 else "uge"  # a tie goes to the even pattern
        passes = do.compare(predicate, magnitude, do.number((below + above) / 2, wide))
        code = do.select(passes, do.number(pattern, _I4), code)
    signed = do.select(is_negative, do(arith.OrI, code, do.number(-8, _I4)), code)
    return do.cast(arith.Bitcast, signed, op.result_element)
