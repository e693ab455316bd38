"""The affine dialect. Parallel loops run in order."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from pyopt.dialects import affine
from pyopt.dialects.arith.neutral import REDUCTION_OPS, neutral_element
from pyopt.interpreter.indexing import evaluate_map, points
from pyopt.interpreter.machine import Datum, Frame, runs, runs_lanewise
from pyopt.interpreter.ops.memref import combine
from pyopt.interpreter.ops.scf import counts_of_loop
from pyopt.ir import AffineExpr, AffineMap, Mixed, Operation, Type
from pyopt.ir.affine import Binary, Constant
from pyopt.ir.types import shape_of
from pyopt.runtime.arrays import Array, either
from pyopt.runtime.constants import constant
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import Fault


def _inherited(op: Operation, frame: Frame) -> Data | None:
    """Where any operand is undefined."""
    return either(operand.undefined for operand in frame.all(op.operands))


def _results(map: AffineMap, dims: Sequence[Any], symbols: Sequence[Any]) -> Sequence[Any]:
    results = evaluate_map(map, dims, symbols)
    for divisor in _must_be_positive(map):
        if np.any(divisor.evaluate(dims, symbols) < 0):
            raise Fault(f"divides by {divisor}, which is negative")
    return results


@lru_cache(1024)
def _must_be_positive(map: AffineMap) -> list[AffineExpr]:
    """Rewrites and lowerings rely on that of every divisor but a quotient's constant."""
    parts = (part for result in map.results for part in result.walk() if isinstance(part, Binary))
    return [
        part.rhs
        for part in parts
        if part.operator not in ("+", "*")
        and (not isinstance(part.rhs, Constant) or (part.operator == "mod" and part.rhs.value < 0))
    ]


@runs_lanewise
def _apply_map(op: affine.Apply | affine.Min | affine.Max, frame: Frame) -> Array:
    operands = [operand.data for operand in frame.all(op.operands)]
    dims, symbols = operands[: op.map.num_dims], operands[op.map.num_dims :]
    results = _results(op.map, dims, symbols)
    pick = np.minimum if isinstance(op, affine.Min) else np.maximum
    return Array.of_indices(reduce(pick, results), _inherited(op, frame))


def _basis(items: Sequence[Mixed], digits: int, frame: Frame) -> list[Any]:
    """The bound of each digit. That of the first may be None."""
    bounds = [item if isinstance(item, int) else frame[item].defined() for item in items]
    if any(np.any(bound <= 0) for bound in bounds):
        raise Fault("has a basis element that is not positive")
    return [None] * (digits - len(bounds)) + bounds


def _exceeds(first: Any, bound: Any) -> Any:
    """The outer bound takes no part in the arithmetic, but is a promise that rewrites rely on."""
    return None if bound is None else (first < 0) | (first >= bound)


@runs_lanewise
def _delinearize(op: affine.DelinearizeIndex, frame: Frame) -> list[Array]:
    if not op.results:
        return []
    outer, *bounds = _basis(op.basis, len(op.results), frame)
    rest, digits = frame[op.linear_index].data, []
    for bound in reversed(bounds):
        rest, digit = divmod(rest, bound)
        digits.append(digit)
    undefined = either([_inherited(op, frame), _exceeds(rest, outer)])
    return [Array.of_indices(digit, undefined) for digit in (rest, *reversed(digits))]


@runs_lanewise
def _linearize(op: affine.LinearizeIndex, frame: Frame) -> Array:
    if not op.multi_index:
        return Array.of_indices(0)
    outer, *bounds = _basis(op.basis, len(op.multi_index), frame)
    linear, *digits = (digit.data for digit in frame.all(op.multi_index))
    overlaps = [_exceeds(linear, outer)]
    for digit, bound in zip(digits, bounds, strict=True):
        linear = linear * bound + digit
        overlaps.append(_exceeds(digit, bound))
    poison = either(overlaps) if op.disjoint else None
    return Array.of_indices(linear, either([_inherited(op, frame), poison]))


# Control.


def _evaluate(applied: affine.AffineValueMap, frame: Frame) -> Sequence[Any]:
    dims, symbols = ([frame[each].defined() for each in side] for side in applied[1:])
    return _results(applied.map, dims, symbols)


def _counts(op: affine.Loop, frame: Frame) -> list[range]:
    counts = []
    for _, lower, upper, step in op.ranges():
        if step < 1:
            raise Fault(f"has the step {step}, which is not positive")
        first, end = max(_evaluate(lower, frame)), min(_evaluate(upper, frame))
        counts.append(counts_of_loop(int(first), int(end), step))
    return counts


@runs
def _for(op: affine.For, frame: Frame) -> list[Datum]:
    carried = frame.all(op.inits)
    for count in _counts(op, frame)[0]:
        carried = frame.run_region(op.region, [Array.of_indices(count), *carried])
    return carried


@runs
def _parallel(op: affine.Parallel, frame: Frame) -> list[Array]:
    totals = list(map(_neutral, op.reductions, op.result_types))
    for point in points(_counts(op, frame)):
        terms = frame.run_region(op.region, [Array.of_indices(count) for count in point])
        parts = zip(op.reductions, op.result_types, totals, terms, strict=True)
        totals = [combine(kind, type, total, term, frame) for kind, type, total, term in parts]
    return totals


def _neutral(kind: str, type: Type) -> Array:
    neutral = neutral_element(REDUCTION_OPS[kind], type) if kind in REDUCTION_OPS else None
    return constant(neutral, type) if neutral else Array.unset((), type)


@runs
def _if(op: affine.If, frame: Frame) -> list[Datum]:
    tests = zip(_evaluate(op.tested, frame), op.equalities, strict=True)
    holds = all(value == 0 if is_equality else value >= 0 for value, is_equality in tests)
    region = op.then_region if holds else op.else_region
    return frame.run_region(region) if region.blocks else []


# Memory.


def _indices(op: affine.AffineAccess, lanes: Sequence[int], frame: Frame) -> list[Any]:
    """Those of each element of a vector of this shape, which spans the last dimensions."""
    indices = list(_evaluate(op.subscripts, frame))
    if len(lanes) > len(indices):
        raise Fault("has a vector of higher rank than its memref")
    for dim, offsets in enumerate(np.indices(lanes), len(indices) - len(lanes)):
        indices[dim] = indices[dim] + offsets
    frame.check_bounds(indices, frame.buffer(op.memref).shape)
    return indices


@runs_lanewise
def _load(op: affine.Load, frame: Frame) -> Array:
    return frame.buffer(op.memref).load(_indices(op, (), frame))


@runs
def _load_vector(op: affine.VectorLoad, frame: Frame) -> Array:
    return frame.buffer(op.memref).load(_indices(op, shape_of(op.result.type), frame))


@runs
def _store(op: affine.Store, frame: Frame) -> None:
    frame.buffer(op.memref).store(_indices(op, (), frame), frame[op.value])


@runs
def _store_vector(op: affine.VectorStore, frame: Frame) -> None:
    indices, vector = _indices(op, shape_of(op.value.type), frame), frame.array(op.value)
    for lane in np.ndindex(vector.shape):
        place = [np.broadcast_to(index, vector.shape)[lane] for index in indices]
        frame.buffer(op.memref).store(place, vector[lane])


@runs
def _prefetch(op: affine.Prefetch, frame: Frame) -> None:
    """It is only a hint."""
