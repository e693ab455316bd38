"""Transposes and shuffles that move nothing, or whose source can be made in the new order."""

from pyopt.dialects import vector
from pyopt.dialects.ub import POISON
from pyopt.dialects.vector import POISON_INDEX, Shuffle, Transpose, vector_type
from pyopt.dialects.vector.builders import interleaving
from pyopt.dialects.vector.facts import dense, keeps_order, splat_source
from pyopt.dialects.vector.positions import offset_of, positions
from pyopt.ir import Attribute
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.permutations import inverted, permuted
from pyopt.ir.types import shape_of
from pyopt.rewrite import (
    Decline,
    Folded,
    NoMatch,
    PatternSet,
    Replacement,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


@fold
def transpose_nothing(op: Transpose) -> Folded:
    if (constant := dense(op.source)) and constant.is_splat:
        return constant.with_type(vector_type(op.result))
    return op.source if op.source.type is op.result.type and keeps_order(op) else None


@patterns.add
def transpose_of_shape_cast(op: Transpose, rewriter: Rewriter) -> Replacement:
    """transpose (shape_cast %v), which moves only dimensions of size 1 -> shape_cast %v"""
    source = producer(op.source, vector.ShapeCast).source
    if not keeps_order(op):
        raise Decline("it changes the order of the elements")
    return vector.ShapeCast.create(source, op.result.type)


@patterns.add
def transpose_twice(op: Transpose, rewriter: Rewriter) -> Replacement:
    """transpose (transpose %v) -> transpose %v"""
    inner = producer(op.source, Transpose)
    return Transpose.create(inner.source, permuted(inner.permutation, op.permutation))


@patterns.add
def transpose_list(op: Transpose, rewriter: Rewriter) -> Replacement:
    """transpose (from_elements %a, %b, %c, %d) -> from_elements %a, %c, %b, %d"""
    listed, shape = producer(op.source, vector.FromElements).operands, shape_of(op.source.type)
    order = inverted(op.permutation)
    olds = (permuted(new, order) for new in positions(shape_of(op.result.type)))
    return vector.FromElements.create(
        [listed[offset_of(old, shape)] for old in olds], op.result.type
    )


@patterns.add
def transpose_of_broadcast(op: Transpose, rewriter: Rewriter) -> Replacement:
    """transpose (broadcast %v), which moves only what is repeated -> broadcast %v"""
    source, order = producer(op.source, vector.Broadcast).source, op.permutation
    shape = shape_of(source.type)
    real = [dim for dim, size in enumerate(shape, len(order) - len(shape)) if size != 1]
    if any(order[dim] != dim or max(order[: dim + 1]) != dim for dim in real):
        raise Decline("it moves a dimension of the source, or others past one")
    return vector.Broadcast.create(source, op.result.type)


@fold
def shuffle_one_operand(op: Shuffle) -> Folded:
    """shuffle %a, %b [2, 3] : 2 -> %b"""
    if not vector_type(op.lhs).rank:
        return None
    start = 0
    for operand in op.operands:
        end = start + vector_type(operand).shape[0]
        if list(op.mask) == list(range(start, end)):
            return operand
        start = end
    return None


@fold
def shuffle_constants(op: Shuffle) -> Folded:
    """Any element will do for one that is poison."""
    if all(operand.constant is POISON for operand in op.operands):
        return POISON
    constants = [dense(operand) for operand in op.operands]
    is_known = all(dense(each) or each.constant is POISON for each in op.operands)
    if vector_type(op.lhs).rank != 1 or not is_known:
        return None
    filler = next(filter(None, constants)).element()
    elements: list[Attribute] = []
    for operand, constant in zip(op.operands, constants, strict=True):
        elements += constant.elements() if constant else [filler] * vector_type(operand).size
    chosen = [filler if index == POISON_INDEX else elements[index] for index in op.mask]
    return DenseElementsAttr.of(vector_type(op.result), chosen)


@patterns.add
def shuffle_one_splat(op: Shuffle, rewriter: Rewriter) -> Replacement:
    """shuffle (broadcast %x), (broadcast %x) -> broadcast %x"""
    return vector.Broadcast.create(splat_source(op.lhs, op.rhs), op.result.type)


@patterns.add
def shuffle_to_interleave(op: Shuffle, rewriter: Rewriter) -> Replacement:
    """shuffle %a, %b [0, 2, 1, 3] -> interleave %a, %b"""
    type = vector_type(op.lhs)
    if type.rank > 1 or op.rhs.type is not type or list(op.mask) != interleaving(type.size):
        raise NoMatch("it does not take from two rows in turn")
    return vector.Interleave.create(op.lhs, op.rhs)


@patterns.add
def shuffle_one_element(op: Shuffle, rewriter: Rewriter) -> Replacement:
    """shuffle %a, %b [1] : rank 0 -> broadcast %b"""
    if vector_type(op.lhs).rank or len(op.mask) != 1:
        raise NoMatch("it does not choose between two elements")
    return vector.Broadcast.create(op.rhs if op.mask[0] else op.lhs, op.result.type)
