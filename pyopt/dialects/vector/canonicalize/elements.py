"""Between a vector and the list of its elements."""

import math

from pyopt.dialects import arith, vector
from pyopt.dialects.arith.folding import uniform
from pyopt.dialects.vector import FromElements, ToElements, vector_type
from pyopt.dialects.vector.positions import is_known_position, offset_of, positions
from pyopt.ir import Attribute
from pyopt.ir.attributes import FALSE, TRUE, FloatAttr, IntegerAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import VectorType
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
def list_of_all_elements(op: FromElements) -> Folded:
    """from_elements (to_elements %v) -> %v"""
    parts = op.operands[0].defined_by(ToElements)
    if parts and list(parts.results) == op.operands and parts.source.type is op.result.type:
        return parts.source
    return None


@fold
def list_of_constants(op: FromElements) -> Folded:
    numbers: list[Attribute] = []
    for operand in op.operands:
        if not isinstance(operand.constant, IntegerAttr | FloatAttr):
            return None
        numbers.append(operand.constant)
    return DenseElementsAttr.of(vector_type(op.result), numbers)


@fold
def elements_of_producer(op: ToElements) -> Folded:
    if listed := op.source.defined_by(FromElements):
        return list(listed.operands)
    broadcast = op.source.defined_by(vector.Broadcast)
    if not broadcast or isinstance(broadcast.source.type, VectorType):
        return None
    return [broadcast.source] * len(op.results)


@patterns.add
def list_to_broadcast(op: FromElements, rewriter: Rewriter) -> Replacement:
    """from_elements %x, %x -> broadcast %x"""
    if len(set(op.operands)) > 1:
        raise NoMatch("its elements differ")
    return vector.Broadcast.create(op.operands[0], op.result.type)


@patterns.add
def list_of_extracts(op: FromElements, rewriter: Rewriter) -> Replacement:
    """from_elements %v[1, 0], %v[1, 1] -> shape_cast %v[1]"""
    extracts = [producer(operand, vector.Extract) for operand in op.operands]
    source, first = extracts[0].source, extracts[0].static_position
    type = vector_type(source)
    if type.scalable or not all(
        each.source is source and is_known_position(each.static_position) for each in extracts
    ):
        raise Decline("the elements are not from known places in one vector")
    depths = (d for d in reversed(range(type.rank)) if math.prod(type.shape[d:]) == len(extracts))
    depth = next(depths, None)
    if depth is None or [tuple(each.static_position) for each in extracts] != [
        (*first[:depth], *rest) for rest in positions(type.shape[depth:])
    ]:
        raise Decline("the elements are not one subvector in its order")
    part = rewriter.emit_folded(vector.Extract.create(source, first[:depth]))
    return vector.ShapeCast.create(part, op.result.type)


@patterns.add
def elements_of_broadcast(op: ToElements, rewriter: Rewriter) -> Replacement:
    """to_elements (broadcast %v) -> to_elements %v, with each result as often as it is repeated"""
    source = producer(op.source, vector.Broadcast).source
    if not isinstance(source.type, VectorType):
        raise NoMatch("a fold takes the broadcast of a scalar")
    parts, shape = rewriter.insert(ToElements.create(source)).results, source.type.shape
    news = (new[len(new) - len(shape) :] for new in positions(vector_type(op.source).shape))
    olds = ([index % size for index, size in zip(new, shape, strict=True)] for new in news)
    return [parts[offset_of(old, shape)] for old in olds]


@patterns.add
def compare_step(op: arith.CmpI, rewriter: Rewriter) -> Replacement:
    """step < 8 : 4 -> true"""
    type, bound = vector_type(producer(op.lhs, vector.Step).result), uniform(op.rhs)
    if type.scalable or not isinstance(bound, IntegerAttr):
        raise Decline("the step is not compared with one number")
    last = type.size - 1  # the greatest of the step's values
    if op.predicate in ("ule", "ugt"):
        is_decided = last <= bound.value
    else:
        is_decided = op.predicate in ("ult", "uge", "eq", "ne") and last < bound.value
    if not is_decided:
        raise Decline("the lanes may give different answers")
    holds = TRUE if op.predicate in ("ult", "ule", "ne") else FALSE
    return rewriter.constant(DenseElementsAttr.splat(vector_type(op.result), holds))
