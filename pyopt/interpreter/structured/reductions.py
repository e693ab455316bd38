"""Finds the outputs that accumulate in an order that does not matter, and reduces them at once."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pyopt.analysis.contractions import classify_loops
from pyopt.analysis.reductions import match_reduction, promises_no_overflow
from pyopt.dialects import arith
from pyopt.interpreter.machine import Frame
from pyopt.ir import Operation, Value
from pyopt.ir.permutations import inverted
from pyopt.ir.types import FloatType, i1
from pyopt.runtime.arrays import Array, concatenate, either
from pyopt.runtime.dtypes import Data, convert


class Reduction(NamedTuple):
    """What `match_reduction` has found, where it may run for many iterations at once."""

    accumulator: Value
    combiner: Operation
    term: Value
    product: Operation | None  # what makes the term, if the reduction is a contraction

    @property
    def ops(self) -> list[Operation]:
        """Those of the body that `accumulate` stands for."""
        return [self.combiner, self.product] if self.product else [self.combiner]

    def accumulate(self, frame: Frame, shape: Sequence[int], axes: Sequence[int]) -> Array:
        """The accumulator's next value, from a tile on which the rest of the body has run."""
        total: Array = frame[self.accumulator]
        if self.product:
            lhs, rhs = (_spread(frame[each], shape, axes) for each in self.product.operands)
            sums = convert(_contract(lhs.data, rhs.data, axes), self.term.type)
            undefined = either([lhs.undefined_along(axes), rhs.undefined_along(axes)])
            return self._combined(total, Array(sums, undefined), frame)
        terms = _spread(frame[self.term], shape, axes)
        for axis in axes:
            terms = self._reduce_by_halves(terms, axis, frame)
        return self._combined(total, terms, frame)

    def _reduce_by_halves(self, terms: Array, axis: int, frame: Frame) -> Array:
        before = (slice(None),) * axis
        while half := terms.shape[axis] // 2:
            first, second = terms[*before, :half], terms[*before, half : 2 * half]
            odd_one = terms[*before, 2 * half :]
            terms = concatenate([self._combined(first, second, frame), odd_one], axis)
        return terms

    def _combined(self, first: Array, second: Array, frame: Frame) -> Array:
        return frame.compute(self.combiner, {self.accumulator: first, self.term: second})


def find_reduction(accumulator: Value, yielded: Value) -> Reduction | None:
    found = match_reduction(accumulator, yielded)
    if found is None or not _can_reorder(found.combiner):
        return None
    product = found.product if found.term.has_one_use else None
    is_xor = found.term.type is i1 and isinstance(product, arith.MulI)  # NumPy would take it as or
    return Reduction(*found, product if product and _can_reorder(product) and not is_xor else None)


def _can_reorder(op: Operation) -> bool:
    """Sums of narrow floats keep their order, on which they depend far beyond any tolerance."""
    if isinstance(op, arith.AddF | arith.MulF):
        return not isinstance(type := op.result.type, FloatType) or type.width >= 32
    return not promises_no_overflow(op)


def _spread(array: Array, shape: Sequence[int], axes: Sequence[int]) -> Array:
    """With an axis for each loop, and the tile's full size along these."""
    if len(array.shape) == len(shape) and all(array.shape[axis] == shape[axis] for axis in axes):
        return array
    reduced = [size if axis in axes else 1 for axis, size in enumerate(shape)]
    return array.broadcast(np.broadcast_shapes(array.shape, tuple(reduced)))


Regrouping = tuple[list[int], list[int]]
"""An order for the axes of an array, and a shape."""


def _contract(lhs: Data, rhs: Data, axes: Sequence[int]) -> Data:
    """`(lhs * rhs).sum(axes, keepdims=True)`, as one batched product of matrices."""
    left, right, (order, sizes) = _as_matrices(lhs.shape, rhs.shape, tuple(axes))
    return _matmul(_regrouped(lhs, *left), _regrouped(rhs, *right)).reshape(sizes).transpose(order)


def _regrouped(data: Data, order: list[int], sizes: list[int]) -> Data:
    return np.ascontiguousarray(data.transpose(order)).reshape(sizes)


@lru_cache(256)
def _as_matrices(
    lhs: tuple[int, ...], rhs: tuple[int, ...], axes: tuple[int, ...]
) -> tuple[Regrouping, Regrouping, Regrouping]:
    """How each factor becomes a stack of matrices, and how their product gets its axes back."""
    kept = [axis for axis in range(len(lhs)) if axis not in axes]
    left, right = ([axis for axis in kept if shape[axis] != 1] for shape in (lhs, rhs))
    batch, rows, columns, _ = classify_loops(left, right, kept)
    order = [*batch, *rows, *columns, *axes]
    sizes = [1 if axis in axes else max(lhs[axis], rhs[axis]) for axis in order]
    back = inverted(order), sizes
    return _grouping(lhs, batch, rows, axes), _grouping(rhs, batch, axes, columns), back


def _grouping(shape: Sequence[int], *groups: Sequence[int]) -> Regrouping:
    """One axis for each group of axes. Those in no group have size 1."""
    order = [axis for group in groups for axis in group]
    order += [axis for axis in range(len(shape)) if axis not in order]
    return order, [math.prod(shape[axis] for axis in group) for group in groups]


def _matmul(lhs: Data, rhs: Data) -> Data:
    """NumPy multiplies floats many times faster than integers, so those go as f64 if exact."""
    if lhs.dtype.kind == "i":
        wide_lhs, wide_rhs = lhs.astype(np.float64), rhs.astype(np.float64)
        if abs(wide_lhs).max() * abs(wide_rhs).max() * lhs.shape[-1] < 2.0**53:
            return np.asarray(wide_lhs @ wide_rhs, np.int64)
    return np.asarray(lhs @ rhs)
