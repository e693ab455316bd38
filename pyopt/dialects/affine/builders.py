"""Loops and index arithmetic for rewrites.

Arithmetic merges with the affine ops that feed it, and folds if it can.
A bare expression takes the first operands for its dimensions, and the rest for its symbols.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from pyopt.dialects.affine.loops import For
from pyopt.dialects.affine.maps import Apply, Max, Min
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.ir import AffineExpr, AffineMap, Mixed, Value
from pyopt.ir.affine import Symbol

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

Formula = AffineMap | AffineExpr | Sequence[AffineExpr]

B = TypeVar("B", bound="Builder")


def loop_nest(builder: B, sizes: Sequence[Mixed]) -> tuple[B, list[Value]]:
    """An `affine.for` from 0 to each size. Gives a builder in the innermost, and the indices."""
    indices: list[Value] = []
    for size in sizes:
        loop = builder.insert(For.create(AffineValueMap.just(0), AffineValueMap.just(size)))
        builder = builder.before(loop.terminator)
        indices.append(loop.induction_variable)
    return builder, indices


def composed_apply(builder: Builder, formula: Formula, operands: Sequence[Mixed]) -> Mixed:
    """The formula's value: an integer or an existing value where possible, else a new op's."""
    applied = _applied(formula, operands).composed()
    return builder.emit_mixed(Apply.create(applied.map, applied.operands))


def composed_apply_op(builder: Builder, formula: Formula, operands: Sequence[Mixed]) -> Apply:
    """As `composed_apply`, but always a new op."""
    applied = _applied(formula, operands).composed()
    return builder.insert(Apply.create(applied.map, applied.operands))


def composed_results(builder: Builder, map: AffineMap, operands: Sequence[Mixed]) -> list[Mixed]:
    """`composed_apply` for each result of a map."""
    return [composed_apply(builder, map.with_results([each]), operands) for each in map.results]


def composed_product(builder: Builder, factors: Sequence[Mixed]) -> Mixed:
    return composed_apply(builder, product_formula(len(factors)), factors)


def product_formula(count: int) -> AffineExpr:
    """`s0 * s1 * ...`. They are symbols because a product of dimensions is not affine."""
    return math.prod(map(Symbol, range(1, count)), start=Symbol(0))


def composed_min(builder: Builder, formula: Formula, operands: Sequence[Mixed]) -> Mixed:
    applied = _applied(formula, operands).composed_separately()
    return builder.emit_mixed(Min.create(applied.map, applied.operands))


def composed_max(builder: Builder, formula: Formula, operands: Sequence[Mixed]) -> Mixed:
    applied = _applied(formula, operands).composed_separately()
    return builder.emit_mixed(Max.create(applied.map, applied.operands))


def _applied(formula: Formula, operands: Sequence[Mixed]) -> AffineValueMap:
    if not isinstance(formula, AffineMap):
        results = [formula] if isinstance(formula, AffineExpr) else formula
        num_dims = 1 + max((dim for result in results for dim in result.dims), default=-1)
        formula = AffineMap.of(num_dims, results, len(operands) - num_dims)
    return AffineValueMap.binding(formula, operands)
