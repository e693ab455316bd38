"""Recognizes sums of products, however they are written, and moves an addition into one."""

from typing import NamedTuple

from pyopt.dialects import linalg
from pyopt.dialects.arith.folding import uniform
from pyopt.dialects.linalg.contractions import multiplies_and_adds
from pyopt.ir import Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.dominance import Dominance
from pyopt.rewrite import Decline, Replacement, Rewriter, pattern
from pyopt.transforms.linalg.reductions.combiners import accumulating_op


class ContractionLoops(NamedTuple):
    """The loops of `C[batch, m, n] += A[batch, m, k] * B[batch, k, n]`, each kind in order."""

    batch: list[int]
    m: list[int]
    n: list[int]
    k: list[int]


def contraction_loops(op: linalg.StructuredOp) -> ContractionLoops:
    """Declines unless the op is a contraction."""
    if (len(op.inputs), len(op.inits)) != (2, 1) or op.is_all_parallel:
        raise Decline("the op does not reduce two inputs into one output")
    if not all(map.is_projected_permutation for map in op.indexing_maps):
        raise Decline("a map is not a projected permutation")
    if not multiplies_and_adds(op.body):
        raise Decline("the body does not multiply and add")
    a, b, c = (map.used_dims for map in op.indexing_maps)
    return ContractionLoops(*map(sorted, (a & b & c, a & c - b, b & c - a, a & b - c)))


@pattern
def add_into_destination(op: linalg.Add, rewriter: Rewriter) -> Replacement:
    """add (matmul %a, %b outs(zeros)), %c -> matmul %a, %b outs(%c)"""
    if not op.is_on_tensors or len({*op.operand_types}) > 1:
        raise Decline("the operands are not tensors of one type")
    for sum, other in op.inputs, op.inputs[::-1]:
        if isinstance(sum.owner, linalg.StructuredOp) and Dominance().is_available(
            other, sum.owner
        ):
            contraction = sum.owner
            break
    else:
        raise Decline("neither operand comes from a structured op that the other precedes")
    contraction_loops(contraction)
    if type(accumulating_op(contraction, 0)) is not type(op.yielded[0].owner):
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
