"""Reductions along an axis, and the search for the greatest."""

import operator
from math import nan

from pyopt.conversions.tosa.emission import (
    empty,
    expansion,
    filled,
    generic,
    groups_around,
    limits,
    loop_index,
    mapped,
    signless,
    write_body,
)
from pyopt.conversions.tosa.formulas import Formula, extremum, ignores_nan
from pyopt.conversions.tosa.guards import is_float, is_unsigned, lowering, require_numbers
from pyopt.dialects import linalg, shaped, tosa
from pyopt.dialects.scalar import Scalar
from pyopt.ir import AffineMap, Block, Mixed, Region, Value
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.floats import Specials
from pyopt.ir.types import FloatType, bf16, element_type, f32, i1
from pyopt.rewrite import Builder, Converter, Decline


def search(op: tosa.HasNanMode, greatest: bool = True) -> tuple[float, Formula]:
    """The number that any other replaces, and the choice between two."""
    element = element_type(op.operands[0].type)
    low, high = limits(element, is_unsigned(element))
    if isinstance(element, FloatType) and element.format.specials is not Specials.IEEE:
        low, high = -float(element.format.largest), float(element.format.largest)
    choose = extremum(op, Scalar.max if greatest else Scalar.min)
    return (
        nan if ignores_nan(op) else low if greatest else high,
        lambda x, y: choose(x.unsigned if is_unsigned(element) else x, y),
    )


def _start_and_step(op: tosa.Reduction) -> tuple[float, Formula]:
    match op:
        case tosa.ReduceSum():
            return 0, operator.add
        case tosa.ReduceProduct():
            return 1, operator.mul
        case tosa.ReduceMax() | tosa.ReduceMin():
            return search(op, greatest=isinstance(op, tosa.ReduceMax))
    if element_type(op.input.type) is not i1:
        raise Decline("it has a meaning on booleans alone")
    return (1, operator.and_) if isinstance(op, tosa.ReduceAll) else (0, operator.or_)


def _sizes_without(builder: Builder, value: Value, axis: int) -> list[Mixed]:
    others = (each for each in range(value.ranked_type.rank) if each != axis)
    return [shaped.unfolded_size_of(builder, value, each) for each in others]


@lowering
def reduction_to_reduce(op: tosa.Reduction, rewriter: Converter) -> Value:
    """reduce_sum(x) -> expand_shape(linalg.reduce(x) {addf})"""
    require_numbers(op.input)
    start, step = _start_and_step(op)
    input = rewriter.value(op.input)
    element, sizes = element_type(input.type), _sizes_without(rewriter, input, op.axis)
    total = f32 if element is bf16 and isinstance(op, tosa.ReduceSum) else element
    init, body = filled(rewriter, sizes, total, start), Block([element, total])
    write_body(rewriter, body, lambda x, so_far: step(x.cast(total), so_far))
    axes = {"dimensions": I64_ARRAY.wrap([op.axis])}
    result = rewriter.emit(linalg.Reduce([input, init], [init.type], axes, [Region(body)]))
    if total is not element:
        narrow = empty(rewriter, sizes, element)
        result = mapped(rewriter, [result], narrow, lambda x, _: x.cast(element))
    groups = groups_around(input.ranked_type.rank, [op.axis])
    return rewriter.emit(expansion(rewriter, result, groups, op.infer_shape() or ()))


@lowering
def argmax_to_generic(op: tosa.ArgMax, rewriter: Converter) -> Value:
    """argmax(x) -> a generic that keeps the greatest so far, and its first position"""
    require_numbers(op.input)
    input, position = rewriter.value(op.input), signless(element_type(op.result.type))
    rank, sizes = input.ranked_type.rank, _sizes_without(rewriter, input, op.axis)
    inits = [
        filled(rewriter, sizes, position, 0),
        filled(rewriter, sizes, element_type(input.type), search(op)[0]),
    ]

    def body(x: Scalar, where: Scalar, best: Scalar) -> list[Scalar]:
        here = loop_index(x.builder, op.axis).cast(position)
        if is_float(input):  # a NaN never wins if it is ignored, and else never loses
            checked = x if ignores_nan(op) else best
            wins = x.compare("ugt", best) & checked.compare("ord", checked)
        else:
            wins = (x.unsigned if is_unsigned(op.input.type) else x) > best
        best = wins.select(x, best)
        return [wins.select(here, where), best]

    kept = AffineMap.dropping(rank, [op.axis])
    return generic(rewriter, [input], inits, [AffineMap.identity(rank), kept, kept], body)[0]
