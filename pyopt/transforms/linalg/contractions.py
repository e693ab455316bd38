"""Moves an addition into a contraction."""

from pyopt.analysis.contractions import is_contraction
from pyopt.dialects import linalg
from pyopt.dialects.arith.folding import uniform
from pyopt.ir import Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.dominance import Dominance
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern


@pattern
def add_into_destination(op: linalg.Add, rewriter: Rewriter) -> Replacement:
    """add (matmul %a, %b outs(zeros)), %c -> matmul %a, %b outs(%c)"""
    if not op.is_on_tensors or len({*op.operand_types}) > 1:
        raise Decline("the operands are not tensors of one type")
    for sum, other in op.inputs, op.inputs[::-1]:
        contraction = sum.defined_by(linalg.StructuredOp)
        if contraction and Dominance().is_available(other, contraction):
            break
    else:
        raise Decline("neither operand comes from a structured op that the other precedes")
    if not is_contraction(contraction):
        raise Decline("the op does not sum the products of two inputs")
    if type(contraction.yielded[0].owner) is not type(op.yielded[0].owner):
        raise Decline("the contraction does not just add to its output")
    if not sum.has_one_use:
        raise Decline("the contraction has other users")
    if not _is_zero(contraction.inits[0]):
        raise Decline("the contraction does not start from zeros")
    if (loops := list(contraction.init_maps[0].selected_dims)) != sorted(loops):
        raise Decline("the contraction's output is transposed")
    rewriter.set_operand(contraction, 2, other)
    return sum


def _is_zero(value: Value) -> bool:
    while isinstance(value.owner, linalg.Fill | linalg.Copy):
        value = value.owner.inputs[0]
    constant = uniform(value)
    return isinstance(constant, IntegerAttr | FloatAttr) and constant.value == 0
