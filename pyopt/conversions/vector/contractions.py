"""Contractions that are products of matrices and vectors, each strategy in one step."""

from typing import NamedTuple

from pyopt.conversions.vector.outer_products import multiply, multiply_into
from pyopt.conversions.vector.unrolled_contractions import (
    extend,
    require_extension,
    require_plain_sum,
    unroll_contraction,
)
from pyopt.dialects import vector
from pyopt.dialects.vector.builders import broadcast, emit_masked, extract, insert, transpose, zeros
from pyopt.dialects.vector.guards import require_fixed, require_unmasked, through_mask
from pyopt.dialects.vector.kinds import combiner
from pyopt.dialects.vector.positions import positions
from pyopt.ir import Value
from pyopt.ir.types import element_type, shape_of
from pyopt.rewrite import Builder, Decline, PatternSet, Rewriter, pattern


def patterns(strategy: str = "outerproduct") -> PatternSet:
    """What the strategy does not fit loses one loop after another, until it does."""
    preferred = {
        "outerproduct": [contraction_to_outer_products],
        "dot": [contraction_to_dot_products],
        "parallelarith": [contraction_to_elementwise],
    }
    return PatternSet(preferred.get(strategy, ()), unroll_contraction)


class _Factor(NamedTuple):
    value: Value
    loops: tuple[int, ...]  # for each of its dimensions

    def arranged(self, builder: Builder, loops: list[int]) -> Value:
        """With its dimensions in the order that these loops have."""
        order = [self.loops.index(loop) for loop in loops if loop in self.loops]
        return transpose(builder, self.value, order)


def _factors(op: vector.Contract) -> list[_Factor]:
    pairs = zip((op.lhs, op.rhs), op.indexing_maps, strict=False)
    return [_Factor(value, map.selected_dims) for value, map in pairs]


class _Product(NamedTuple):
    """`result[i, j] += left[i, k] * right[j, k]`, in any layout and perhaps without `j`."""

    left: _Factor
    right: _Factor
    kept: tuple[int, ...]
    summed: int

    @staticmethod
    def of(op: vector.Contract) -> "_Product":
        iterators, kept = list(op.iterator_types), op.indexing_maps[2].selected_dims
        left, right = _factors(op)
        is_of_matrices = iterators == ["parallel", "parallel", "reduction"] and 0 in left.loops
        if not is_of_matrices and sorted(iterators) != ["parallel", "reduction"]:
            raise Decline("its loops are not those of a product of a matrix")
        summed = iterators.index("reduction")
        if kept and kept[0] in right.loops:
            left, right = right, left
        layouts = [{*left.loops}, {*right.loops}]
        if len(kept) != len(iterators) - 1 or layouts != [{summed, kept[0]}, {summed, *kept[1:]}]:
            raise Decline("its maps are not those of a product of a matrix")
        return _Product(left, right, kept, summed)


@pattern
@through_mask
def contraction_to_outer_products(
    op: vector.Contract, rewriter: Rewriter, mask: Value | None
) -> Value:
    """%r = vector.contract %a[m, k], %b[k, n], %c[m, n]
    ->
    %t = vector.transpose %a, [1, 0]
    %c = vector.outerproduct %t[k], %b[k], %c, for each k
    """
    product = _Product.of(op)
    require_extension(op)
    length = op.loop_extents[product.summed]
    if length.is_scalable:
        raise Decline("a scalable dimension cannot be unrolled")
    if [op.loop_extents[loop].is_scalable for loop in product.kept] == [True, False]:
        raise Decline("an outer product cannot be scalable in its rows alone")

    order, element = [product.summed, *product.kept], element_type(op.acc.type)
    factors = [factor.arranged(rewriter, order) for factor in (product.left, product.right)]
    mask = mask and transpose(rewriter, mask, order)
    result = op.acc
    for k in range(length.size):
        narrow = [extract(rewriter, factor, k) for factor in factors]
        left, right = (extend(rewriter, each, element) for each in narrow)
        lanes = mask and extract(rewriter, mask, k)
        outer = vector.OuterProduct.create(left, right, result, op.kind)
        result = emit_masked(rewriter, outer, lanes)
    return result


@pattern
def contraction_to_dot_products(op: vector.Contract, rewriter: Rewriter) -> Value:
    """%r = vector.contract %a[m, k], %b[n, k], %c[m, n]
    ->
    %s[m, n] = vector.reduction <add>, (%a[m] * %b[n]), for each m and n
    %r = arith.addf %s, %c
    """
    require_unmasked(op)
    require_plain_sum(op)
    require_fixed(op.result.type)
    product = _Product.of(op)
    if product.summed == 0:
        raise Decline("the loop that it sums over comes first")

    order = [*product.kept, product.summed]
    left, right = (factor.arranged(rewriter, order) for factor in (product.left, product.right))
    sums, shape = zeros(rewriter, op.result.type), shape_of(op.result.type)
    columns: dict[tuple[int, ...], Value] = {}
    for i in range(shape[0]):
        row = extract(rewriter, left, i)
        for j in positions(shape[1:]):
            if j not in columns:
                columns[j] = extract(rewriter, right, *j)
            dot = vector.Reduction.create("add", multiply(rewriter, row, columns[j]))
            sums = insert(rewriter, rewriter.emit(dot), sums, i, *j)
    return rewriter.emit(combiner("add", sums.type).create(sums, op.acc))


@pattern
def contraction_to_elementwise(op: vector.Contract, rewriter: Rewriter) -> Value:
    """%r = vector.contract %a[m, k], %b[k], %c[m], where k has one value
    ->
    %r = vector.fma (%a as [m]), (%b as [m]), %c
    """
    require_unmasked(op)
    require_plain_sum(op)
    require_fixed(op.result.type)
    kept, extents = op.indexing_maps[2].selected_dims, op.loop_extents
    if any(extent != (1, False) for loop, extent in extents.items() if loop not in kept):
        raise Decline("it sums over more than one element")

    def with_every_kept_loop(factor: _Factor) -> _Factor:
        loops = (*(loop for loop in kept if loop not in factor.loops), *factor.loops)
        type = vector.vector_type(factor.value).with_shape(extents[loop].size for loop in loops)
        return _Factor(broadcast(rewriter, factor.value, type), loops)

    factors = [with_every_kept_loop(factor) for factor in _factors(op)]
    summed = [[loop for loop in factor.loops if loop not in kept] for factor in factors]
    arranged = [f.arranged(rewriter, [*s, *kept]) for f, s in zip(factors, summed, strict=True)]
    lhs, rhs = (extract(rewriter, v, *[0] * len(s)) for v, s in zip(arranged, summed, strict=True))
    return multiply_into(rewriter, lhs, rhs, op.acc, op.kind, None)
