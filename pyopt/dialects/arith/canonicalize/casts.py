"""Casts of constants, and of other casts."""

from functools import partial

from pyopt.dialects import arith
from pyopt.dialects.arith import float_arithmetic as ieee
from pyopt.dialects.arith.folding import (
    evaluate,
    evaluate_integers,
    fits_signed,
    fits_unsigned,
    float_format,
    is_integer,
    signed,
    unsigned,
)
from pyopt.ir import Value
from pyopt.ir.floats import FloatFormat
from pyopt.rewrite import (
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()

_Signed = arith.ExtSI | arith.IndexCast | arith.SIToFP | arith.FPToSI


def unextended(lhs: Value, rhs: Value) -> tuple[type[arith.Extension], Value, Value]:
    """The kind of extension that gave both values, and its sources. Declines if there is none."""
    first, second = lhs.defined_by(arith.Extension), rhs.defined_by(arith.Extension)
    if not first or not second or type(first) is not type(second):
        raise Decline("the operands are not extended alike")
    if first.source.type is not second.source.type:
        raise Decline("the operands are extended from different types")
    return type(first), first.source, second.source


def _holds_every_value(wide: FloatFormat, narrow: FloatFormat) -> bool:
    return (
        wide.fraction_bits >= narrow.fraction_bits
        and wide.bias >= narrow.bias
        and wide.largest >= narrow.largest
    )


# Integers.


@fold
def extend_twice(op: arith.Extension) -> Folded:
    """ext(ext(x)) -> ext(x)"""
    if not (inner := op.source.defined_by(type(op))):
        return None
    return Revised(source=inner.source)


@fold
def truncate_twice(op: arith.TruncI) -> Folded:
    """trunc(trunc(x)) -> trunc(x)"""
    if not (inner := op.source.defined_by(arith.TruncI)):
        return None
    return Revised(
        source=inner.source, overflow=arith.OVERFLOW.common([op.overflow, inner.overflow])
    )


@fold
def truncate_extension(op: arith.TruncI) -> Folded:
    """trunc(ext(x)) -> x, or trunc(x) if x is wider than the result."""
    inner = op.source.defined_by(arith.Extension)
    if not inner or inner.source_element.width < op.result_element.width:
        return None
    if inner.source.type is op.result.type:
        return inner.source
    return Revised(source=inner.source)


@fold
def resize_constant(op: arith.Extension | arith.TruncI | arith.IndexConversion) -> Folded:
    reading = signed if isinstance(op, _Signed) else unsigned
    return evaluate_integers(op, reading(lambda _, number: number))


@patterns.add
def sign_extend_zero_extension(op: arith.ExtSI, rewriter: Rewriter) -> Replacement:
    """extsi(extui(x)) -> extui(x)"""
    return arith.ExtUI.create(producer(op.source, arith.ExtUI).source, op.result.type)


@patterns.add
def shorten_extension(op: arith.TruncI, rewriter: Rewriter) -> Replacement:
    """trunc(ext(x)) -> ext(x), if x is narrower than the result."""
    inner = producer(op.source, arith.Extension)
    if inner.source_element.width >= op.result_element.width:
        raise Decline("the truncation undoes the whole extension")
    return inner.create(inner.source, op.result.type)


@patterns.add
def truncate_signed_shift(op: arith.TruncI, rewriter: Rewriter) -> Replacement:
    """trunc(shrsi(x, n)) -> trunc(shrui(x, n)), if just the n bits shifted in are cut off."""
    shift = producer(op.source, arith.ShRSI)
    amount = shift.rhs.constant
    if not amount or not is_integer(shift.rhs, op.source_element.width - op.result_element.width):
        raise Decline("the shift is not by the number of bits that are cut off")
    shifted = arith.ShRUI.create(shift.lhs, rewriter.constant(amount), is_exact=shift.is_exact)
    overflow = arith.OVERFLOW(*set(op.overflow.words) - {"nsw"})  # the sign is no longer repeated
    return arith.TruncI.create(rewriter.emit(shifted), op.result.type, overflow=overflow)


@patterns.add
def index_cast_there_and_back(op: arith.IndexConversion, rewriter: Rewriter) -> Replacement:
    """index_cast(index_cast(x)) -> x"""
    inner = producer(op.source, type(op))
    if inner.source.type is not op.result.type:
        raise Decline("the casts do not lead back to the first type")
    if inner.result_element.width < inner.source_element.width:
        raise Decline("the first cast drops bits")
    return inner.source


@patterns.add
def index_cast_extension(op: arith.IndexConversion, rewriter: Rewriter) -> Replacement:
    """index_cast(extsi(x)) -> index_cast(x), and index_castui(extui(x)) -> index_castui(x)"""
    kind = arith.ExtSI if isinstance(op, _Signed) else arith.ExtUI
    return op.create(producer(op.source, kind).source, op.result.type)


# Floats.


@fold
def extend_contracted_truncation(op: arith.ExtF) -> Folded:
    """extf(truncf(x)) -> x, if both have the flag `contract`."""
    inner = op.source.defined_by(arith.TruncF)
    if not inner or inner.source.type is not op.result.type:
        return None
    may_contract = all(f and "contract" in f.words for f in (op.fastmath, inner.fastmath))
    return inner.source if may_contract else None


@fold
def truncate_float_extension(op: arith.TruncF) -> Folded:
    """truncf(extf(x)) -> x, or truncf(x) if x is wider than the result."""
    inner = op.source.defined_by(arith.ExtF)
    if not inner or not _holds_every_value(float_format(inner.result), float_format(inner.source)):
        return None
    if inner.source_element.width > op.result_element.width:
        return Revised(source=inner.source)
    return inner.source if inner.source.type is op.result.type else None


@fold
def resize_float_constant(op: arith.ExtF | arith.TruncF) -> Folded:
    formats = float_format(op.source), float_format(op.result)
    return evaluate(op, partial(ieee.convert_exactly, *formats))


@patterns.add
def convert_to_narrow_float(op: arith.TruncF, rewriter: Rewriter) -> Replacement:
    """truncf(sitofp(x)) -> sitofp(x)"""
    inner = producer(op.source, arith.IntegerToFloat)
    if op.rounding_mode is not None:
        raise Decline("the truncation has a rounding mode of its own")
    precision = float_format(inner.result).fraction_bits + 1
    sign_bits = 1 if isinstance(inner, _Signed) else 0
    is_exact = inner.source_element.width - sign_bits <= precision
    if not is_exact and float_format(op.result).largest >= 2**precision:
        raise Decline("rounding once could give another result than rounding twice")
    return inner.create(inner.source, op.result.type)


# Between the two.


@fold
def constant_to_float(op: arith.IntegerToFloat) -> Folded:
    reading, format = signed if isinstance(op, _Signed) else unsigned, float_format(op.result)
    return evaluate_integers(op, reading(lambda _, number: ieee.rounded(format, number)))


@fold
def constant_to_integer(op: arith.FloatToInteger) -> Folded:
    format, width = float_format(op.source), op.result_element.width
    fits = fits_signed if isinstance(op, _Signed) else fits_unsigned

    def convert(bits: int) -> int | None:
        value = ieee.number(format, bits)
        return int(value) if ieee.is_finite(value) and fits(int(value), width) else None

    return evaluate(op, convert)


@fold
def bitcast_constant(op: arith.Bitcast) -> Folded:
    return evaluate(op, lambda bits: bits)


@fold
def bitcast_to_same_type(op: arith.Bitcast) -> Folded:
    return op.source if op.source.type is op.result.type else None


@patterns.add
def bitcast_twice(op: arith.Bitcast, rewriter: Rewriter) -> Replacement:
    """bitcast(bitcast(x)) -> bitcast(x)"""
    return op.create(producer(op.source, arith.Bitcast).source, op.result.type)
