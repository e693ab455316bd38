"""Scans and scatters, whose steps depend on those before, as loops."""

from pyopt.conversions.tm_tensor.elements import (
    Position,
    apply_body,
    either,
    for_each,
    moved,
    read,
    write,
)
from pyopt.dialects import shaped, tm_tensor
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Value
from pyopt.ir.permutations import without
from pyopt.ir.types import IntegerType, index
from pyopt.rewrite import Builder, Decline, Replacement, Rewriter, pattern


@pattern
def lower_scan(op: tm_tensor.Scan, rewriter: Rewriter) -> Replacement:
    """scan %x -> for r, i: out[r, i] = last[r] = x[r, i] if i == 0 else body(last[r], x[r, i])"""
    [source], dim = op.inputs, op.dimension

    def step(b: Builder, at: Position, out: Value, last: Value) -> list[Value]:
        row, i = without(at, [dim]), Scalar(b, at[dim])
        previous = read(b, last, row)

        def combine(b: Builder) -> Value:
            element = read(b, source, at if op.inclusive else moved(at, dim, i.at(b) - 1))
            return apply_body(b, op, [previous, element])

        value = either(i == 0, read(b, source, at) if op.inclusive else previous, combine)
        return [write(b, value, out, at), write(b, value, last, row)]

    return list(for_each(rewriter, shaped.sizes_of(rewriter, source), op.dests, step))


@pattern
def lower_scatter(op: tm_tensor.Scatter, rewriter: Rewriter) -> Replacement:
    """scatter %u, %at -> for n, i: out[at[n] + i] = body(u[n, i], out[at[n] + i])"""
    updates, indices = op.inputs
    if isinstance(type := indices.ranked_type.element, IntegerType) and type.signedness:
        raise Decline("its indices are not signless")

    def step(b: Builder, at: Position, out: Value) -> list[Value]:
        target = dict(zip(op.slice_dims, at[1:], strict=True))
        for column, dim in enumerate(op.dimension_map):
            start = Scalar(b, read(b, indices, [at[0], b.constant(column)])).cast(index)
            target[dim] = (start + target[dim] if dim in target else start).value
        position = [target[dim] for dim in sorted(target)]
        value = apply_body(b, op, [read(b, updates, at), read(b, out, position)])
        return [write(b, value, out, position)]

    return list(for_each(rewriter, shaped.sizes_of(rewriter, updates), op.dests, step))
