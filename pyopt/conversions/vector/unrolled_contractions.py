"""Any contraction, by unrolling one of its loops at a time."""

from pyopt.conversions.vector.outer_products import multiply
from pyopt.dialects import arith, vector
from pyopt.dialects.vector.builders import emit_masked, extract, fill, has_arithmetic, insert, zeros
from pyopt.dialects.vector.common import select_dims
from pyopt.dialects.vector.guards import through_mask
from pyopt.ir import AffineMap, Type, Value
from pyopt.ir.data_layout import bit_width
from pyopt.ir.types import FloatType, element_type, with_element
from pyopt.rewrite import Builder, Decline, Rewriter, pattern


@pattern
@through_mask
def unroll_contraction(op: vector.Contract, rewriter: Rewriter, mask: Value | None) -> Value:
    """%r = vector.contract %a[m, k], %b[k], %c[m]
    ->
    %r[m] = vector.contract %a[m][k], %b[k], %c[m], for each m

    With one loop left, it is a product and a `vector.reduction`.
    """
    require_plain_sum(op)
    loop = _loop_to_unroll(op)
    one_sided = [each for each in op.loop_extents if _is_summed_in_one_factor(op, each)]
    # Such a sum is never unrolled, and no contraction that has one may give a scalar.
    if loop in one_sided or (one_sided and op.indexing_maps[2].selected_dims == (loop,)):
        raise Decline("it sums along a dimension that only one factor has")
    return _unrolled(rewriter, op, loop, mask)


@pattern
@through_mask
def unroll_any_contraction(op: vector.Contract, rewriter: Rewriter, mask: Value | None) -> Value:
    """As `unroll_contraction`, also for narrow factors and for other kinds than sums."""
    if element_type(op.lhs.type) is element_type(op.acc.type):
        return _unrolled(rewriter, op, _loop_to_unroll(op), mask)
    require_extension(op)
    lhs, rhs = (extend(rewriter, each, element_type(op.acc.type)) for each in (op.lhs, op.rhs))
    return emit_masked(rewriter, op.with_fields(lhs=lhs, rhs=rhs), mask)


def require_plain_sum(op: vector.Contract) -> None:
    if element_type(op.lhs.type) is not element_type(op.acc.type):
        raise Decline("the factors are narrower than the result")
    if op.kind != "add":
        raise Decline(f"it combines by {op.kind}, not by add")


def require_extension(op: vector.Contract) -> None:
    factor, total = element_type(op.lhs.type), element_type(op.acc.type)
    is_alike = type(factor) is type(total) and has_arithmetic(total)
    if factor is not total and not (is_alike and bit_width(factor) < bit_width(total)):
        raise Decline(f"{factor} cannot be extended to {total}")


def extend(builder: Builder, value: Value, element: Type) -> Value:
    if element_type(value.type) is element:
        return value
    cast = arith.ExtF if isinstance(element, FloatType) else arith.ExtSI
    return builder.emit(cast.create(value, with_element(value.type, element)))


def _is_summed_in_one_factor(op: vector.Contract, loop: int) -> bool:
    users = sum(loop in map.selected_dims for map in op.indexing_maps)
    return users == 1 and op.loop_extents[loop].size > 1


def _loop_to_unroll(op: vector.Contract) -> int:
    """A batch loop, or else one that a single factor has, or else one that both sum over."""
    lhs, rhs, kept = (map.selected_dims for map in op.indexing_maps)
    contracted = [lhs[dim] for dim, _ in op.shared_dims("reduction")]
    if any(loop in kept for loop in contracted):
        raise Decline("the result has a dimension that is summed over")
    batch = [lhs[dim] for dim, _ in op.shared_dims("parallel")]
    loop = [*batch, *(loop for loop in lhs + rhs if loop not in contracted), *contracted][0]
    if op.loop_extents[loop].is_scalable and len(op.iterator_types) > 1:
        raise Decline("a scalable dimension cannot be unrolled")
    return loop


def _unrolled(builder: Builder, op: vector.Contract, loop: int, mask: Value | None) -> Value:
    if len(op.iterator_types) == 1:
        products = multiply(builder, op.lhs, op.rhs)
        return emit_masked(builder, vector.Reduction.create(op.kind, products, op.acc), mask)

    selections = [map.selected_dims for map in op.indexing_maps]
    lhs_dim, rhs_dim, kept = (each.index(loop) if loop in each else None for each in selections)
    iterators = [each for other, each in enumerate(op.iterator_types) if other != loop]
    maps = [
        AffineMap.selecting(len(iterators), (dim - (dim > loop) for dim in each if dim != loop))
        for each in selections
    ]
    result = op.acc if kept is None else zeros(builder, op.acc.type)
    for i in range(op.loop_extents[loop].size):
        lhs, rhs = _layer(builder, op.lhs, lhs_dim, i), _layer(builder, op.rhs, rhs_dim, i)
        acc = result if kept is None else _layer(builder, op.acc, kept, i)
        lanes = mask and _layer(builder, mask, loop, i)
        smaller = vector.Contract.create(lhs, rhs, acc, maps, iterators, op.kind)
        layer = emit_masked(builder, smaller, lanes)
        result = layer if kept is None else _with_layer(builder, result, kept, i, layer)
    return result


def _layer(builder: Builder, whole: Value, dim: int | None, index: int) -> Value:
    """What lies at this index of one dimension; without a dimension, the whole."""
    if dim is None:
        return whole
    if dim == 0:
        return extract(builder, whole, index)
    type = vector.vector_type(whole)
    result = zeros(builder, select_dims(type, (each for each in range(type.rank) if each != dim)))
    return fill(
        builder, result, lambda i: _layer(builder, extract(builder, whole, i), dim - 1, index)
    )


def _with_layer(builder: Builder, whole: Value, dim: int, index: int, layer: Value) -> Value:
    if dim == 0:
        return insert(builder, layer, whole, index)
    for i in range(vector.vector_type(whole).shape[0]):
        row, part = extract(builder, whole, i), extract(builder, layer, i)
        whole = insert(builder, _with_layer(builder, row, dim - 1, index, part), whole, i)
    return whole
