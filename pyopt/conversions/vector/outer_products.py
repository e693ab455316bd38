"""Outer products become a multiply-add for each row."""

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import broadcast, combine, extract, fill, select, zeros
from pyopt.dialects.vector.guards import require_arithmetic, require_fixed, through_mask
from pyopt.dialects.vector.kinds import combiner
from pyopt.ir import Value
from pyopt.ir.types import FloatType, VectorType
from pyopt.rewrite import Builder, Rewriter, pattern


@pattern
@through_mask
def lower_outer_product(op: vector.OuterProduct, rewriter: Rewriter, mask: Value | None) -> Value:
    """%r = vector.outerproduct %a, %b, %c
    ->
    %x = vector.broadcast %a[i], for each i
    %r[i] = vector.fma %x, %b, %c[i]
    """
    require_arithmetic(op.result.type)
    if not isinstance(op.rhs.type, VectorType):
        scale = broadcast(rewriter, op.rhs, op.lhs.type)
        return multiply_into(rewriter, op.lhs, scale, op.acc, op.kind, mask)
    require_fixed(op.lhs.type)

    def row(i: int) -> Value:
        scale = broadcast(rewriter, extract(rewriter, op.lhs, i), op.rhs.type)
        acc, lanes = (each and extract(rewriter, each, i) for each in (op.acc, mask))
        return multiply_into(rewriter, scale, op.rhs, acc, op.kind, lanes)

    return fill(rewriter, zeros(rewriter, op.result.type), row)


def multiply(builder: Builder, lhs: Value, rhs: Value) -> Value:
    return builder.emit(combiner("mul", lhs.type).create(lhs, rhs))


def multiply_into(
    builder: Builder, lhs: Value, rhs: Value, acc: Value | None, kind: str, mask: Value | None
) -> Value:
    """`lhs * rhs`, combined with `acc` where the mask is on."""
    if acc is None:
        return multiply(builder, lhs, rhs)
    type = acc.type
    if kind == "add" and isinstance(type, VectorType) and isinstance(type.element, FloatType):
        return select(builder, mask, builder.emit(vector.FMA.create(lhs, rhs, acc)), acc)
    return combine(builder, kind, multiply(builder, lhs, rhs), acc, mask)
