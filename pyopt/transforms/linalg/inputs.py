"""Inputs that the body of a generic op can get in a simpler way."""

from pyopt.dialects import linalg, tensor
from pyopt.ir.types import TensorType
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, pattern
from pyopt.transforms.linalg.fusion import operands


@pattern
def inline_scalars(op: linalg.Generic, rewriter: Rewriter) -> Replacement:
    """generic ins(%a by (i) -> (0)) { ^(%x): ... } -> generic { %x = extract %a[0] ... }"""
    fixed = [i for i, map in enumerate(op.indexing_maps[: len(op.inputs)]) if not map.used_dims]
    if not fixed or not op.is_on_tensors:
        raise Decline("no input of an op on tensors has constant indices")
    body = rewriter.at_start(op.body)
    for position in reversed(fixed):
        value, indices = op.operands[position], op.indexing_maps[position].evaluate([])
        if isinstance(value.type, TensorType):
            value = body.emit(tensor.Extract.create(value, list(map(body.constant, indices))))
        rewriter.replace_uses(op.body.arguments[position], value)
    return operands.without_operands(op, fixed, {})


@pattern
def read_last_twin(op: linalg.Generic, rewriter: Rewriter) -> None:
    """generic ins(%a) outs(%a) { ^(%x, %out): ... %x ... } -> the same with ... %out ..."""
    maps, arguments = op.indexing_maps, op.body.arguments
    last = {
        (operand, maps[position]): position
        for position, operand in enumerate(op.operands)
        # An output's elements differ from the input's once they have been written.
        if position < len(op.inputs) or maps[position].is_permutation
    }
    twins = {i: last[input, maps[i]] for i, input in enumerate(op.inputs) if op.body_uses(i)}
    if all(position == twin for position, twin in twins.items()):
        raise Decline("no input that is read occurs again with the same map")
    for position, twin in twins.items():
        if position != twin:
            rewriter.replace_uses(arguments[position], arguments[twin])


unnecessary_inputs = PatternSet(
    operands.drop_unneeded_operands.configured(inputs_only=True), read_last_twin
)
unused_operands = PatternSet(operands.drop_unneeded_operands, operands.drop_unused_accumulation)
