"""Reductions over a single element, and sums that a contraction can take in."""

from pyopt.dialects import arith, vector
from pyopt.dialects.arith.families import FloatBinary
from pyopt.dialects.arith.folding import is_float, is_integer
from pyopt.dialects.vector import vector_type
from pyopt.dialects.vector.builders import select
from pyopt.dialects.vector.guards import through_mask
from pyopt.dialects.vector.kinds import combiner
from pyopt.ir import Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Decline, NoMatch, PatternSet, Replacement, Rewriter

patterns = PatternSet()


@patterns.add
@through_mask
def reduce_unit_dims(op: vector.MultiReduction, rewriter: Rewriter, mask: Value | None) -> Value:
    """multi_reduction <add> %v : 4x1, %acc [1] -> %acc + shape_cast %v"""
    type = vector_type(op.source)
    if any(type.shape[dim] != 1 or dim in type.scalable for dim in op.reduced_dims):
        raise NoMatch("a reduced dimension has several elements")

    def squeezed(value: Value) -> Value:
        if not isinstance(op.result.type, VectorType):
            return rewriter.emit(vector.Extract.create(value, [0] * type.rank))
        shaped = op.result.type.with_element(vector_type(value).element)
        return rewriter.emit(vector.ShapeCast.create(value, shaped))

    mask = mask and squeezed(mask)
    combined = rewriter.emit_folded(
        combiner(op.kind, op.acc.type).create(op.acc, squeezed(op.source))
    )
    return select(rewriter, mask, combined, op.acc)


@patterns.add
@through_mask
def reduce_one_element(op: vector.Reduction, rewriter: Rewriter, mask: Value | None) -> Value:
    """reduction <add> %v : 1, %acc -> %v[0] + %acc"""
    type = vector_type(op.source)
    if type.size != 1 or type.scalable:
        raise NoMatch("it has several elements")
    if mask and op.acc is None:
        raise Decline("if the lane is off, the result is the neutral element")
    mask = mask and rewriter.emit(vector.Extract.create(mask, [0] * type.rank))
    result = rewriter.emit(vector.Extract.create(op.source, [0] * type.rank))
    if op.acc:
        combined = combiner(op.kind, op.acc.type).create(result, op.acc)
        if isinstance(combined, FloatBinary):
            combined.fastmath = op.fastmath
        result = select(rewriter, mask, rewriter.emit_folded(combined), op.acc)
    return result


@patterns.add
def add_into_contraction(op: arith.AddF | arith.AddI, rewriter: Rewriter) -> Replacement:
    """contract(%a, %b, 0) + %c -> contract(%a, %b, %c)"""
    for product, other in (op.lhs, op.rhs), (op.rhs, op.lhs):
        contract = product.defined_by(vector.Contract)
        is_from_zero = contract and (is_float(contract.acc, 0.0) or is_integer(contract.acc, 0))
        if contract and contract.kind == "add" and is_from_zero:
            return contract.with_fields(acc=other)
    raise NoMatch("no operand is a contraction that starts from 0")
