"""Ops that only hand on the elements that they were given."""

from pyopt.dialects import linalg, tensor
from pyopt.dialects.shaped import cast_each
from pyopt.ir import Type
from pyopt.ir.types import TensorType
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter

patterns = PatternSet()


@patterns.add
def erase_self_copy(op: linalg.Copy, rewriter: Rewriter) -> Replacement:
    """copy ins(%a) outs(%a) -> %a"""
    if op.inputs != op.inits:
        raise Decline("the source is not the destination")
    return op.inputs if op.results else []


@patterns.add
def erase_identity(op: linalg.Generic | linalg.Broadcast, rewriter: Rewriter) -> Replacement:
    """generic ins(%a) outs(%b) { yield %in }, all indexed alike -> %a"""
    body, maps = op.body, op.indexing_maps
    if body.first is not body.last or any(value.block is not body for value in op.yielded):
        raise Decline("the body does more than yield its arguments")
    if len(set(maps)) > 1:
        raise Decline("the operands are indexed differently")
    if op.is_on_buffers:
        if len(op.inputs) != 1 or op.inputs != op.inits:
            raise Decline("the op copies between different memrefs")
        return []
    sources = [op.operands[argument.index] for argument in op.yielded]
    if not maps[0].is_permutation and sources != op.inits:
        raise Decline("the op writes only a part of its output")
    if not all(map(_can_stand_for, [source.type for source in sources], op.result_types)):
        raise Decline("no cast gives an operand the result's type")
    return cast_each(rewriter, sources, op.result_types)


def _can_stand_for(source: Type, result: Type) -> bool:
    return (
        isinstance(source, TensorType)
        and isinstance(result, TensorType)
        and source.encoding is result.encoding
        and tensor.Cast.can_convert(source, result)
    )
