"""Runs now whatever depends only on constants."""

import math

import numpy as np

from pyopt.dialects import arith, linalg, tensor
from pyopt.interpreter import Array, RunError
from pyopt.interpreter.machine import Frame, Machine
from pyopt.ir import Effect, Operation, Type, Value
from pyopt.ir.elements import DenseResourceAttr, scalar_type
from pyopt.ir.types import NumberType, RankedType, encoding_of
from pyopt.rewrite import Decline, NoMatch, Replacement, Rewriter, housekeeping, pattern
from pyopt.runtime.constants import dense_attribute
from pyopt.runtime.dtypes import Data

_SMALL = 1 << 20  # elements that a result may have, however few its operands have
_MOST_ITERATIONS = 1 << 28
_MOST_STEPS = 10_000


def constant_of(data: Data, element: Type) -> arith.Constant:
    return arith.Constant.create(dense_attribute(data, element))


def is_known(value: Value) -> bool:
    """Whether it is a constant whose numbers the file has, perhaps reshaped or repeated."""
    if (op := value.owner) is None:
        return False
    if isinstance(constant := op.constant_value, DenseResourceAttr):
        return constant.resource.digits is not None
    return constant is not None or (
        _costs_nothing(op) and all(map(is_known, op.values_from_above()))
    )


def contents(value: Value) -> Array:
    """Of a value that `is_known`. Declines if it is malformed."""
    assert value.owner
    return _run(value.owner)[value.index]


def _costs_nothing(op: Operation) -> bool:
    """Such ops stay, since a constant in their place would be a copy, or a larger one."""
    if isinstance(op, linalg.StructuredOp) and op.results:
        is_larger = all(_count(each) < _count(op.results[0]) for each in op.inputs)
        return is_larger and op.body.first is op.body.last and op.is_all_parallel
    return isinstance(op, tensor.Empty | tensor.Cast | tensor.ExpandShape | tensor.CollapseShape)


def _count(value: Value) -> int:
    return value.type.size if isinstance(value.type, RankedType) and value.type.is_static else 1


def _run(op: Operation) -> list[Array]:
    frame = Frame(Machine(_MOST_STEPS))
    frame.values.update({value: contents(value) for value in op.values_from_above()})
    try:
        with np.errstate(all="ignore"):
            frame.run(op)
    except RunError as error:
        raise Decline(f"running it fails: {error}") from None
    return frame.all(op.results)


@housekeeping
@pattern
def evaluate_constants(
    op: linalg.StructuredOp | tensor.Pad | tensor.Concat | tensor.ExtractSlice, rewriter: Rewriter
) -> Replacement:
    """generic ins(constant) { rsqrt } -> constant"""
    if not op.results or _costs_nothing(op) or not all(map(is_known, op.values_from_above())):
        raise NoMatch("it depends on more than constants")
    if op.all_effects() not in (Effect.NONE, Effect.ABORT):
        raise Decline("it has effects")
    types = [result.ranked_type for result in op.results]
    if not all(each.is_static and isinstance(each.element, NumberType) for each in types):
        raise Decline("a result is not a tensor of numbers of a known shape")
    if any(
        encoding_of(each) or scalar_type(each.element).width not in (1, 8, 16, 32, 64)
        for each in types
    ):
        raise Decline("a result has an encoding, or elements of an unusual width")
    inputs = op.inputs if isinstance(op, linalg.StructuredOp) else op.operands
    if max(map(_count, op.results)) > max(_SMALL, sum(map(_count, inputs))):
        raise Decline("the constant would be much larger than those that it is made from")
    if isinstance(op, linalg.StructuredOp) and math.prod(op.static_loop_sizes) > _MOST_ITERATIONS:
        raise Decline("running it would take long")
    arrays = _run(op)
    if any(array.count_undefined() for array in arrays):
        raise Decline("some of its elements are undefined")
    return [
        rewriter.emit(constant_of(array.data, type.element))
        for array, type in zip(arrays, types, strict=True)
    ]
