"""Broadcasts of vectors become broadcasts of scalars, and copies of rows."""

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import broadcast, extract, fill, poison
from pyopt.dialects.vector.common import part_type
from pyopt.dialects.vector.guards import require_fixed
from pyopt.ir import Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Decline, Rewriter, pattern


@pattern
def lower_broadcast(op: vector.Broadcast, rewriter: Rewriter) -> Value:
    """%r = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
    ->
    %0 = vector.insert %v, %poison [0]
    %r = vector.insert %v, %0 [1]
    """
    source, type = op.source, vector.vector_type(op.result)
    if not isinstance(source.type, VectorType):
        raise Decline("the source is a scalar already")
    if source.type is type:
        return source
    if type.rank == 1:
        return broadcast(rewriter, extract(rewriter, source, *[0] * source.type.rank), type)
    require_fixed(type, 1)

    row_type = part_type(type)
    if source.type.rank < type.rank:
        row = broadcast(rewriter, source, row_type)
        return fill(rewriter, poison(rewriter, type), lambda _: row)
    result = poison(rewriter, type)
    if 0 in op.stretched_dims:
        row = broadcast(rewriter, extract(rewriter, source, 0), row_type)
        return fill(rewriter, result, lambda _: row)
    return fill(
        rewriter, result, lambda i: broadcast(rewriter, extract(rewriter, source, i), row_type)
    )
