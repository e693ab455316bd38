"""Does arithmetic before a broadcast or a transpose, and after an extraction: on fewer lanes."""

from pyopt.dialects import arith, vector
from pyopt.dialects.vector.common import extents
from pyopt.dialects.vector.elementwise import is_elementwise, on_operands
from pyopt.dialects.vector.facts import broadcast_source, dense
from pyopt.ir import Operation, Type, Value
from pyopt.ir.permutations import inverted
from pyopt.ir.types import VectorType
from pyopt.rewrite import Builder, Decline, NoMatch, PatternSet, Rewriter, producer

patterns = PatternSet()


@patterns.add
def cast_before_broadcast(op: arith.Cast, rewriter: Rewriter) -> Operation:
    """extf (broadcast %a) -> broadcast (extf %a)"""
    source = producer(op.operands[0], vector.Broadcast).source
    return vector.Broadcast.create(rewriter.emit(on_operands(op, [source])), op.result.type)


@patterns.add
def compute_before_transpose(op: Operation, rewriter: Rewriter) -> Operation:
    """add (transpose %a), (transpose %b) -> transpose (add %a, %b)"""
    _require_elementwise(op)
    transposes = [producer(each, vector.Transpose) for each in op.operands if each.constant is None]
    orders = {tuple(each.permutation) for each in transposes}
    if len(orders) != 1 or not all(extents(type) for type in op.operand_types):
        raise NoMatch("the operands are not transposed alike")
    [order] = orders

    def untransposed(value: Value) -> Value:
        if transpose := value.defined_by(vector.Transpose):
            return transpose.source
        return rewriter.emit(vector.Transpose.create(value, inverted(order)))

    result = rewriter.emit(on_operands(op, [untransposed(each) for each in op.operands]))
    return vector.Transpose.create(result, order)


@patterns.add
def compute_before_broadcast(op: Operation, rewriter: Rewriter) -> Operation:
    """add (broadcast %a), (broadcast %b) -> broadcast (add %a, %b)"""
    _require_elementwise(op)
    sources = {each: broadcast_source(each) for each in op.operands if not _is_splat(each)}
    if not sources or None in sources.values() or isinstance(op, vector.FMA):
        raise NoMatch("an operand is neither a broadcast nor a splat")
    first, *others = filter(None, sources.values())
    if any(_shape(each.type) != _shape(first.type) for each in others):
        raise Decline("the operands are broadcast from different shapes")
    operands = [sources.get(each) or _splat_like(rewriter, each, first) for each in op.operands]
    return vector.Broadcast.create(rewriter.emit(on_operands(op, operands)), op.result.type)


@patterns.add
def compute_after_extract(op: vector.Extract, rewriter: Rewriter) -> Operation:
    """extract (add %a, %b)[1] -> add %a[1], %b[1]"""
    whole = producer(op.source, Operation)
    _require_elementwise(whole)
    if isinstance(whole, vector.FMA) or len(set(whole.operand_types)) != 1:
        raise Decline("the op takes only vectors, or operands of different types")
    if not op.source.has_one_use or not op.is_static:
        raise Decline("other lanes are used too, or the position is dynamic")
    here = rewriter.before(whole)
    parts = [here.emit(vector.Extract.create(each, op.position)) for each in whole.operands]
    return here.insert(on_operands(whole, parts))


def _require_elementwise(op: Operation) -> None:
    if len(op.results) != 1 or not isinstance(op.result.type, VectorType) or not is_elementwise(op):
        raise NoMatch("it is no elementwise op on vectors")


def _shape(type: Type) -> object:
    return extents(type) if isinstance(type, VectorType) else None


def _is_splat(value: Value) -> bool:
    return (constant := dense(value)) is not None and constant.is_splat


def _splat_like(builder: Builder, splat: Value, model: Value) -> Value:
    constant = dense(splat)
    assert constant
    if not isinstance(model.type, VectorType):
        return builder.constant(constant.element())
    return builder.constant(constant.with_type(model.type.with_element(constant.type.element)))
