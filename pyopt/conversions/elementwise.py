"""Gives a destination to ops that map over tensors, so that they can be bufferized."""

from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir import AffineMap, Operation, Type, Value
from pyopt.ir.traits import elementwise
from pyopt.ir.types import TensorType, element_type
from pyopt.rewrite import Builder, Replacement, Rewriter, pattern


def maps_over_tensors(op: Operation) -> bool:
    is_on_tensors = any(isinstance(operand.type, TensorType) for operand in op.operands)
    return is_on_tensors and elementwise in op.traits


@pattern
def elementwise_to_generic(op: Operation, rewriter: Rewriter) -> Replacement:
    """addf %a, %b : tensor -> generic ins(%a, %b) outs(%a) {addf}"""
    rank = op.results[0].ranked_type.rank
    inits = [_destination(rewriter, op, type) for type in op.result_types]
    maps = [
        AffineMap.selecting(rank, range(rank if isinstance(value.type, TensorType) else 0))
        for value in (*op.operands, *inits)
    ]
    generic = linalg.Generic.create(op.operands, inits, maps, ["parallel"] * rank)
    inside, scalars = rewriter.at_end(generic.body), generic.body.arguments[: len(op.operands)]
    scalar = inside.insert(type(op)(scalars, map(element_type, op.result_types), op.all_attributes))
    inside.insert(linalg.Yield(scalar.results))
    return generic


def _destination(builder: Builder, op: Operation, type: Type) -> Value:
    """An operand of the type if there is one, and else a new tensor."""
    if operand := next((each for each in op.operands if each.type is type), None):
        return operand
    assert isinstance(type, TensorType)
    model = next(each for each in op.operands if isinstance(each.type, TensorType))
    empty = tensor.Empty.create(shaped.sizes_of(builder, model), type.element, type.encoding)
    return shaped.cast_to(builder, builder.emit(empty), type)
