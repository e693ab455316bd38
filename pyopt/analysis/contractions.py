"""Contractions, recognized by bodies and indexing maps, and not by ops' names."""

from collections.abc import Collection
from typing import NamedTuple

from pyopt.analysis.reductions import reduction_of
from pyopt.dialects import linalg
from pyopt.dialects.linalg.contractions import before_conversions
from pyopt.ir import Value


class ContractionLoops(NamedTuple):
    """The loops of `C[batch, rows, columns] += A[batch, rows, depth] * B[batch, depth, columns]`.

    In a convolution the pixels are rows, and the window is part of the depth.
    """

    batch: list[int]
    rows: list[int]
    columns: list[int]
    depth: list[int]


def classify_loops(
    lhs: Collection[int], rhs: Collection[int], output: Collection[int]
) -> ContractionLoops:
    """From the loops along which each of the three varies. Each kind is in ascending order."""
    a, b, c = set(lhs), set(rhs), set(output)
    rows, columns = (a & c) - b, (b & c) - a
    return ContractionLoops(*map(sorted, (c - rows - columns, rows, columns, (a | b) - c)))


def contraction_loops(op: linalg.StructuredOp) -> ContractionLoops:
    """With the op's first two inputs as the factors, whatever its body does with them."""
    lhs, rhs, *_, output = op.indexing_maps
    return classify_loops(lhs.used_dims, rhs.used_dims, output.used_dims)


def multiplicands_of(op: linalg.StructuredOp) -> tuple[Value, Value] | None:
    """If the body is `out + f(a) * g(b)`, the values `f(a)` and `g(b)`, in the order of the inputs.

    `f` and `g` are any chains of ops with one operand, such as casts. The maps may have windows.
    """
    if (len(op.inputs), len(op.inits)) != (2, 1):
        return None
    reduction = reduction_of(op, 0)
    if reduction is None or reduction.product is None:
        return None
    x, y = reduction.product.operands
    for lhs, rhs in (x, y), (y, x):
        if [before_conversions(lhs), before_conversions(rhs)] == op.body.arguments[:2]:
            return lhs, rhs
    return None


def is_contraction(op: linalg.StructuredOp) -> bool:
    """Whether it sums the products of two inputs, each indexed by plain loops."""
    is_plain = all(map.is_projected_permutation for map in op.indexing_maps)
    return is_plain and not op.is_all_parallel and multiplicands_of(op) is not None
