"""Quantized arithmetic: scaling, rescaling and tables."""

from pyopt.conversions.elementwise import elementwise_to_generic
from pyopt.conversions.tosa.emission import (
    dim,
    element_at,
    empty,
    limits,
    mapped,
    number,
    result_sizes,
    saturated,
    signless,
    width_of,
)
from pyopt.conversions.tosa.guards import lowering, require_equal, require_numbers
from pyopt.dialects import arith, builtin, tensor, tosa
from pyopt.dialects.scalar import Scalar, operands_of
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import (
    IntegerType,
    TensorType,
    UnrankedTensorType,
    element_type,
    i8,
    i16,
    i32,
    i64,
    index,
    shape_of,
)
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Converter, Decline, Replacement, Rewriter, pattern

_LONGEST_SHIFT = 63
_DOUBLE_ROUND = "DOUBLE_ROUND"


def scaled(x: Scalar, multiplier: Scalar, shift: Scalar, twice: bool = False) -> Scalar:
    """`x * multiplier >> shift` as an i32, rounded once or twice."""
    mode = _DOUBLE_ROUND if twice else "SINGLE_ROUND"
    op = tosa.ApplyScale.create(x.value, multiplier.value, shift.value, mode, i32)
    return Scalar(x.builder, x.builder.emit(op))


def retyped(x: Scalar, type: Type) -> Scalar:
    """The same bits, with or without a signedness."""
    if x.type is type:
        return x
    return x.like(x.builder.emit(builtin.UnrealizedConversionCast([x.value], [type])))


@pattern
def scale_in_64_bits(op: tosa.ApplyScale, rewriter: Rewriter) -> Replacement | None:
    """apply_scale(x, m, s) -> (x * m + (1 << s >> 1)) >> s"""
    if not all(isinstance(element_type(v.type), IntegerType) for v in (*op.operands, op.result)):
        raise Decline("an index has no fixed width")
    if isinstance(op.value.type, UnrankedTensorType):
        raise Decline("an operand has no rank")
    if DYNAMIC in shape_of(op.value.type):  # of which there are no constants
        return elementwise_to_generic(op, rewriter)
    x, multiplier, shift = operands_of(op, rewriter)
    zero, one, longest_single = x.like(0), x.like(1, i64), x.like(31, i32)
    shift = shift.unsigned.cast(i32)
    product, count = x.cast(i64) * multiplier.cast(i64), shift.cast(i64).signed
    product += (one << count).unsigned >> one
    product = product.signed
    if op.rounding_mode == _DOUBLE_ROUND:
        up, down = one.like(1 << 30), one.like(-1 << 30)
        nudged = (x >= zero).select(up, down) + product
        product = (shift.signed > longest_single).select(nudged, product)
    return (product >> count).cast(element_type(op.result.type)).value


@pattern
def scale_in_32_bits(op: tosa.ApplyScale, rewriter: Rewriter) -> Replacement:
    """The same, with the product as a low half and a high one."""
    if any(element_type(each.type) is not i32 for each in (op.value, op.multiplier, op.result)):
        raise Decline("its numbers are not of 32 bits")
    if isinstance(op.value.type, UnrankedTensorType) or DYNAMIC in shape_of(op.value.type):
        raise Decline("its sizes are not known")
    x, multiplier, shift = operands_of(op, rewriter)
    shift = shift.unsigned.cast(i32).signed
    zero, one, two, thirty, width = map(x.like, (0, 1, 2, 30, 32))
    halves = rewriter.insert(arith.MulSIExtended.create(x.value, multiplier.value)).results
    low, high = map(x.like, halves)
    drops_low, rounds_high = shift >= width, shift > width
    left, right = width - shift, shift - width
    left, right = drops_low.select(zero, left), drops_low.select(right, zero)
    if op.rounding_mode == _DOUBLE_ROUND:
        minus_one = x.like(-1)
        nudge = drops_low.select((x >= zero).select(one, minus_one), zero)
        carry = ((low.unsigned >> thirty).signed + nudge) >> two
        low, high = low + (nudge << thirty), high + carry
    rounded = low + rounds_high.select(zero, one << (shift - one))
    high += (low.unsigned > rounded).cast(i32).signed
    high += rounds_high.select(one << (right - one), zero)
    high = high << left >> right
    result = drops_low.select(zero, rounded.unsigned >> shift) + high
    if _may_be_zero(op.shift):  # and then the above shifts by a whole word
        result = (shift == zero).select(low, result)
    return result.value


def _may_be_zero(shift: Value) -> bool:
    return not all(tosa.constant_integers(shift) or [constant_int(shift)])


@lowering
def rescale_to_generic(op: tosa.Rescale, rewriter: Converter) -> Value:
    """rescale(x) -> generic {clamp(apply_scale(x - input_zp) + output_zp)}"""
    require_numbers(*op.operands, op.result)
    element = element_type(op.result.type)
    for value, unsigned in (op.input, op.input_unsigned), (op.result, op.output_unsigned):
        if unsigned and width_of(value.type) >= i32.width:
            raise Decline("an unsigned number must have fewer than 32 bits")
    if width_of(element) > i32.width:
        raise Decline("its result has more than 32 bits")
    multipliers, shifts = map(tosa.constant_integers, (op.multiplier, op.shift))
    if multipliers and shifts:  # a longer shift leaves nothing
        pairs = zip(multipliers, shifts, strict=True)
        kept = [pair if pair[1] <= _LONGEST_SHIFT else (0, 0) for pair in pairs]
        multipliers, shifts = zip(*kept, strict=True)
    twice = op.rounding_mode == _DOUBLE_ROUND and (not shifts or max(shifts) >= i32.width)

    sizes = result_sizes(op, lambda axis: dim(rewriter, op.input, axis))
    factors = [
        _factor(rewriter, op.multiplier, multipliers, i32),
        _factor(rewriter, op.shift, shifts, i8),
    ]
    unknown = [each for each in (op.input_zp, op.output_zp) if not tosa.constant_integers(each)]
    offsets = [_unwrapped(rewriter, each) for each in unknown]
    tensors = [each for each in factors + offsets if isinstance(each.type, TensorType)]
    wide = IntegerType(max(width_of(op.input.type), i32.width))

    def body(x: Scalar, *others: Scalar) -> Scalar:
        read = iter(others)

        def widened(y: Scalar, unsigned: bool, type: Type) -> Scalar:
            y = retyped(y, signless(y.type))
            return (y.unsigned if unsigned else y).cast(type).signed

        def zero_point(value: Value, unsigned: bool, type: Type) -> Scalar:
            if not (known := tosa.constant_integers(value)):
                return widened(next(read), unsigned, type)
            return x.like(known[0] % (1 << width_of(value.type)) if unsigned else known[0], type)

        multiplier, shift = (next(read) if each in tensors else x.like(each) for each in factors)
        before = zero_point(op.input_zp, op.input_unsigned, wide)
        after = zero_point(op.output_zp, op.output_unsigned, i32)
        y = scaled(widened(x, op.input_unsigned, wide) - before, multiplier, shift, twice) + after
        y = saturated(y, *limits(element, op.output_unsigned))
        return retyped(y.cast(signless(element)), element)

    reads = [(each, [len(sizes) - 1] * each.ranked_type.rank) for each in tensors]
    return mapped(rewriter, [op.input, *reads], empty(rewriter, sizes, element), body)


def _factor(builder: Builder, value: Value, known: tuple[int, ...] | None, element: Type) -> Value:
    """A scalar, a tensor of one element and no axes, or a tensor with one for each channel."""
    if not known:
        return _unwrapped(builder, value) if value.ranked_type.shape == (1,) else value
    if len(known) == 1:
        return number(builder, known[0], element).value
    numbers = DenseElementsAttr.from_numbers(TensorType((len(known),), element), known)
    return builder.emit(arith.Constant.create(numbers))


def _unwrapped(builder: Builder, single: Value) -> Value:
    return builder.emit(tensor.CollapseShape.create(single, []))


@lowering
def table_to_generic(op: tosa.Table, rewriter: Converter) -> Value:
    """table(x, t) -> generic {extract t[x + 128]}, which for i16 interpolates"""
    elements = tuple(element_type(each.type) for each in (op.input, op.table, op.result))
    if elements not in ((i8, i8, i8), (i16, i16, i32)):
        raise Decline("a table takes i8 to i8, or i16 to i32")
    entries = 256 if elements[0] is i8 else 513
    require_equal(
        f"the table's size, which must be {entries}", entries, *op.table.ranked_type.shape
    )

    def look_up(x: Scalar, _: Scalar) -> Scalar:
        return element_at(x.builder, op.table, x.cast(index) + 128)

    def interpolate(x: Scalar, _: Scalar) -> Scalar:
        x = x.cast(i32)
        middle, fraction_bits, one, mask = map(x.like, (32768, 7, 1, 127))
        x += middle
        entry, fraction = (x.unsigned >> fraction_bits).signed, x & mask
        places = [each.cast(index) for each in (entry, entry + one)]
        ends = [element_at(x.builder, op.table, place) for place in places]
        base, following = (each.cast(i32) for each in ends)
        return (base << fraction_bits) + (following - base) * fraction

    sizes = result_sizes(op, lambda axis: dim(rewriter, op.input, axis))
    init = empty(rewriter, sizes, elements[2])
    return mapped(rewriter, [op.input], init, look_up if elements[0] is i8 else interpolate)
