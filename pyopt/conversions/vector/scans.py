"""Scans become one combination after another."""

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import broadcast, combine, extract, reshape, zeros
from pyopt.dialects.vector.guards import require_arithmetic, require_fixed
from pyopt.ir import Value
from pyopt.ir.types import shape_of
from pyopt.rewrite import Rewriter, pattern


@pattern
def lower_scan(op: vector.Scan, rewriter: Rewriter) -> list[Value]:
    """%r, %last = vector.scan <add>, %v, %initial {inclusive = true}
    ->
    %r[0] = %v[0]
    %r[i] = arith.addf %r[i - 1], %v[i], for each later i

    One that is not inclusive starts with `%initial`, and adds `%v[i - 1]`.
    """
    type, kept = vector.vector_type(op.source), shape_of(op.initial.type)
    require_arithmetic(type)
    require_fixed(type)
    sizes = [1 if dim == op.dim else size for dim, size in enumerate(type.shape)]

    result = zeros(rewriter, type)
    layers: list[Value] = []
    for i in range(type.shape[op.dim]):
        offsets = [i if dim == op.dim else 0 for dim in range(type.rank)]
        layers.append(rewriter.emit(vector.ExtractStridedSlice.create(op.source, offsets, sizes)))
        if i == 0 and op.inclusive:
            running = layers[0]
        elif i == 0 and kept:
            running = reshape(rewriter, op.initial, sizes)
        elif i == 0:
            running = broadcast(rewriter, op.initial, layers[0].type)
        else:
            running = combine(rewriter, op.kind, running, layers[i if op.inclusive else i - 1])
        result = rewriter.emit(vector.InsertStridedSlice.create(running, result, offsets))
    if kept:
        return [result, reshape(rewriter, running, kept)]
    return [result, broadcast(rewriter, extract(rewriter, running, 0), op.initial.type)]
