"""Spells out a softmax as structured ops."""

from collections.abc import Callable, Sequence

from pyopt.dialects import arith, linalg, math, memref, shaped
from pyopt.dialects.arith.neutral import neutral_element
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.types import FloatType, RankedType
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.tensor.reshaping import scratch_like


def decompose_softmax(op: linalg.Softmax, rewriter: Rewriter) -> linalg.Generic:
    """softmax(x) -> e / sum(e), where e = exp(x - max(x))

    Replaces the op, and gives the division.
    """
    if not all(isinstance(type, RankedType) for type in op.operand_types):
        raise Decline("an operand is unranked")
    if not op.is_on_tensors and not op.is_on_buffers:
        raise Decline("it mixes a tensor with a memref")
    if not isinstance(element := op.input.ranked_type.element, FloatType):
        raise Decline("its elements are not floats")

    rank, sizes = op.input.ranked_type.rank, shaped.sizes_of(rewriter, op.input)
    del sizes[op.dimension]
    whole = AffineMap.identity(rank)
    rows = AffineMap.selecting(rank, (i for i in range(rank) if i != op.dimension))
    scratch = scratch_like(rewriter, op.input, sizes)

    def reduce(source: Value, kind: type[arith.BinaryForm]) -> Value:
        neutral = neutral_element(kind, element)
        assert neutral is not None
        fill = rewriter.insert(linalg.Fill.create([rewriter.constant(neutral)], [scratch]))
        loops = [linalg.PARALLEL if i in rows.used_dims else linalg.REDUCTION for i in range(rank)]
        reduction = linalg.Generic.create([source], [_output(fill)], [whole, rows], loops)
        return _output(_with_body(rewriter, reduction, [kind.create]))

    def by_row(source: Value, row: Value, *steps: Callable[..., Operation]) -> linalg.Generic:
        loops = [linalg.PARALLEL] * rank
        generic = linalg.Generic.create([source, row], [op.init], [whole, rows, whole], loops)
        return _with_body(rewriter, generic, steps)

    greatest = reduce(op.input, arith.MaxNumF)
    powers = _output(by_row(op.input, greatest, arith.SubF.create, math.Exp.create))
    quotient = by_row(powers, reduce(powers, arith.AddF), arith.DivF.create)
    if op.is_on_buffers:
        rewriter.insert(memref.Dealloc([scratch]))
    rewriter.replace(op, quotient)
    return quotient


def _with_body(
    builder: Builder, op: linalg.Generic, steps: Sequence[Callable[..., Operation]]
) -> linalg.Generic:
    """The first step takes the first two elements, and each other step the result before it."""
    body, values = builder.at_end(op.body), list[Value](op.body.arguments[:2])
    for step in steps:
        values = [body.emit(step(*values))]
    body.insert(linalg.Yield(values))
    return builder.insert(op)


def _output(op: linalg.StructuredOp) -> Value:
    """Where its outcome is: in the result, or in the buffer that it has written."""
    return (op.results or op.inits)[0]
