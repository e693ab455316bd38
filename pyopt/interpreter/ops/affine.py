"""The affine dialect's ops on indices."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from pyopt.dialects import affine
from pyopt.interpreter.arrays import Array, either
from pyopt.interpreter.errors import Fault
from pyopt.interpreter.indexing import evaluate_map
from pyopt.interpreter.machine import Frame, runs_lanewise
from pyopt.interpreter.numbers import Data
from pyopt.ir import Mixed, Operation


def _inherited(op: Operation, frame: Frame) -> Data | None:
    """Where any operand is undefined."""
    return either(operand.undefined for operand in frame.all(op.operands))


@runs_lanewise
def _apply_map(op: affine.Apply | affine.Min | affine.Max, frame: Frame) -> Array:
    operands = [operand.data for operand in frame.all(op.operands)]
    dims, symbols = operands[: op.map.num_dims], operands[op.map.num_dims :]
    results = evaluate_map(op.map, dims, symbols)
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
    return None if bound is None else first >= bound


@runs_lanewise
def _delinearize(op: affine.DelinearizeIndex, frame: Frame) -> list[Array]:
    if not op.results:
        return []
    outer, *bounds = _basis(op.basis, len(op.results), frame)
    rest, undefined, digits = frame[op.linear_index].data, _inherited(op, frame), []
    for bound in reversed(bounds):
        rest, digit = divmod(rest, bound)
        digits.append(Array.of_indices(digit, undefined))
    return [Array.of_indices(rest, either([undefined, _exceeds(rest, outer)])), *reversed(digits)]


@runs_lanewise
def _linearize(op: affine.LinearizeIndex, frame: Frame) -> Array:
    if not op.multi_index:
        return Array.of_indices(0)
    outer, *bounds = _basis(op.basis, len(op.multi_index), frame)
    linear, *digits = (digit.data for digit in frame.all(op.multi_index))
    overlaps = [_exceeds(linear, outer)]
    for digit, bound in zip(digits, bounds, strict=True):
        linear = linear * bound + digit
        overlaps.append((digit < 0) | (digit >= bound))
    poison = either(overlaps) if op.disjoint else None
    return Array.of_indices(linear, either([_inherited(op, frame), poison]))
