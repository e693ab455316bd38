"""Reductions over a single element, and sums that a contraction can take in."""

from pyopt.dialects import arith, vector
from pyopt.dialects.arith.families import FloatBinary
from pyopt.dialects.arith.folding import is_float, is_integer
from pyopt.dialects.vector import vector_type
from pyopt.dialects.vector.builders import combiner, select
from pyopt.ir import Operation, Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Decline, NoMatch, PatternSet, Replacement, Rewriter

patterns = PatternSet()


@patterns.add
def reduce_unit_dims(op: vector.MultiReduction, rewriter: Rewriter) -> None:
    """multi_reduction <add> %v : 4x1, %acc [1] -> %acc + shape_cast %v"""
    type = vector_type(op.source)
    if any(type.shape[dim] != 1 or dim in type.scalable for dim in op.reduced_dims):
        raise NoMatch("a reduced dimension has several elements")
    root, here, mask = _outside_mask(op, rewriter)

    def squeezed(value: Value) -> Value:
        if not isinstance(op.result.type, VectorType):
            return here.emit(vector.Extract.create(value, [0] * type.rank))
        shaped = op.result.type.with_element(vector_type(value).element)
        return here.emit(vector.ShapeCast.create(value, shaped))

    mask = mask and squeezed(mask)
    combined = here.emit_folded(combiner(op.kind, op.acc.type).create(op.acc, squeezed(op.source)))
    rewriter.replace(root, select(here, mask, combined, op.acc))


@patterns.add
def reduce_one_element(op: vector.Reduction, rewriter: Rewriter) -> None:
    """reduction <add> %v : 1, %acc -> %v[0] + %acc"""
    type = vector_type(op.source)
    if type.size != 1 or type.scalable:
        raise NoMatch("it has several elements")
    if op.masking_op and op.acc is None:
        raise Decline("if the lane is off, the result is the neutral element")
    root, here, mask = _outside_mask(op, rewriter)
    mask = mask and here.emit(vector.Extract.create(mask, [0] * type.rank))
    result = here.emit(vector.Extract.create(op.source, [0] * type.rank))
    if op.acc:
        combined = combiner(op.kind, op.acc.type).create(result, op.acc)
        if isinstance(combined, FloatBinary):
            combined.fastmath = op.fastmath
        result = select(here, mask, here.emit_folded(combined), op.acc)
    rewriter.replace(root, result)


def _outside_mask(
    op: vector.Maskable, rewriter: Rewriter
) -> tuple[Operation, Rewriter, Value | None]:
    """What to replace, where to build, and the mask."""
    root = op.masking_op or op
    return root, rewriter.before(root), op.masking_op.mask if op.masking_op else None


@patterns.add
def add_into_contraction(op: arith.AddF | arith.AddI, rewriter: Rewriter) -> Replacement:
    """contract(%a, %b, 0) + %c -> contract(%a, %b, %c)"""
    for product, other in (op.lhs, op.rhs), (op.rhs, op.lhs):
        contract = product.defined_by(vector.Contract)
        if (
            contract
            and contract.kind == "add"
            and (is_float(contract.acc, 0.0) or is_integer(contract.acc, 0))
        ):
            return contract.with_fields(acc=other)
    raise NoMatch("no operand is a contraction that starts from 0")
