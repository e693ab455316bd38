"""Broadcasts, shape casts and bit casts: in a row, or of constants."""

import math
from itertools import groupby

from pyopt.dialects import vector
from pyopt.dialects.ub import POISON
from pyopt.dialects.vector import BitCast, Broadcast, ShapeCast, vector_type
from pyopt.dialects.vector.creation import broadcast_problem
from pyopt.dialects.vector.facts import dense, ends_with, keeps_order
from pyopt.ir import Type
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.data_layout import bit_width
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import IntegerType, VectorType, f16, f32, shape_of, to_unsigned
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


@fold
def same_type(op: Broadcast | ShapeCast | BitCast) -> Folded:
    return op.source if op.source.type is op.result.type else None


@fold
def of_poison(op: Broadcast | ShapeCast | vector.Transpose) -> Folded:
    return POISON if op.source.constant is POISON else None


@fold
def broadcast_of_shape_cast(op: Broadcast) -> Folded:
    """The cast only adds or drops leading dimensions of size 1."""
    cast = op.source.defined_by(ShapeCast)
    if not cast or broadcast_problem(cast.source.type, vector_type(op.result)):
        return None
    old, new = cast.source.type, cast.result.type
    return Revised(source=cast.source) if ends_with(old, new) or ends_with(new, old) else None


@fold
def broadcast_constant(op: Broadcast) -> Folded:
    constant, type = op.source.constant, vector_type(op.result)
    if isinstance(constant, DenseElementsAttr):
        return constant.with_type(type) if constant.is_splat else None
    is_number = isinstance(constant, IntegerAttr | FloatAttr) and constant.type is type.element
    return DenseElementsAttr.splat(type, constant) if constant and is_number else None


@fold
def shape_cast_of_producer(op: ShapeCast) -> Folded:
    match op.source.owner:
        case ShapeCast(source=source):
            return Revised(source=source)
        case vector.Transpose(source=source) as transpose if keeps_order(transpose):
            return Revised(source=source)
        case Broadcast(source=source) if source.type is op.result.type:
            return source
    constant = dense(op.source)
    return constant and constant.with_type(vector_type(op.result))


@fold
def bitcast_twice(op: BitCast) -> Folded:
    inner = op.source.defined_by(BitCast)
    return Revised(source=inner.source) if inner else None


@fold
def bitcast_splat(op: BitCast) -> Folded:
    """The bits of a narrow element, repeated to fill a wide one."""
    constant, type = dense(op.source), vector_type(op.result)
    if constant is None or not constant.is_splat:
        return None
    elements = constant.type.element, type.element
    narrow, wide = map(bit_width, elements)
    are_integers = all(isinstance(each, IntegerType) for each in elements)
    if not (are_integers or elements == (f16, f32)) or not 0 < narrow < wide or wide % narrow:
        return None
    bits = to_unsigned(constant.numbers()[0], narrow)
    return DenseElementsAttr.from_numbers(type, [sum(bits << at for at in range(0, wide, narrow))])


@patterns.add
def broadcast_twice(op: Broadcast, rewriter: Rewriter) -> Replacement:
    """broadcast (broadcast %v) -> broadcast %v"""
    return Broadcast.create(producer(op.source, Broadcast).source, op.result.type)


@patterns.add
def shape_cast_of_broadcast(op: ShapeCast, rewriter: Rewriter) -> Replacement:
    """shape_cast (broadcast %v) -> shape_cast %v, or broadcast %v"""
    source, type = producer(op.source, Broadcast).source, vector_type(op.result)
    if (
        isinstance(source.type, VectorType)
        and source.type.size == type.size
        and len(source.type.scalable) == len(type.scalable)
    ):
        return ShapeCast.create(source, type)
    if broadcast_problem(source.type, type):
        raise Decline("the source of the broadcast does not fit the result")
    if _repetitions(source.type, op.source.type) != _repetitions(source.type, type):
        raise Decline("a broadcast to the new shape would put the elements in another order")
    return Broadcast.create(source, type)


def _repetitions(source: Type, result: Type) -> list[tuple[bool, int]]:
    """The sizes of the runs of dimensions along which a broadcast repeats, or does not."""
    new = shape_of(result)
    old = (1,) * (len(new) - len(shape_of(source))) + shape_of(source)
    dims = [(given == 1, size) for given, size in zip(old, new, strict=True) if size != 1]
    runs = groupby(dims, lambda dim: dim[0])
    return [(repeats, math.prod(size for _, size in run)) for repeats, run in runs]
