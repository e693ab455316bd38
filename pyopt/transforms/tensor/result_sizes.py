"""Answers questions about a result's sizes from the operands, so that the op need not run."""

from pyopt.dialects import scf, shaped, tensor
from pyopt.dialects.shaped import constant_dim
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, housekeeping, producer

patterns = PatternSet()


@housekeeping
@patterns.add
def size_from_operands(op: shaped.Dim, rewriter: Rewriter) -> Replacement:
    """dim(matmul ins(%a, %b), 0) -> dim(%a, 0)"""
    source = producer(op.source, shaped.HasResultSizes)
    if (dim := constant_dim(op)) is None:
        raise Decline("the dimension is not a constant below the rank")
    return rewriter.as_value(source.result_sizes(rewriter)[op.source.index][dim])


@housekeeping
@patterns.add
def size_of_shared_output(op: tensor.Dim, rewriter: Rewriter) -> None:
    """forall shared_outs(%a = %x) { dim %a } -> forall shared_outs(%a = %x) { dim %x }"""
    loop = op.source.block.parent if op.source.block else None
    if op.source.owner or not isinstance(loop, scf.Forall):
        raise Decline("the operand is not a shared output of scf.forall")
    rewriter.update(op, source=loop.inits[op.source.index - loop.rank])
