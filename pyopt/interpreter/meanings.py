"""The way for a plugin to say what an op computes: a function on NumPy arrays."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from pyopt.interpreter.machine import Frame, define
from pyopt.ir import Operation, Region, Value
from pyopt.ir.behaviours import matched_ops
from pyopt.ir.types import AnyMemRefType, element_type
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import Data, convert
from pyopt.runtime.errors import CannotRun

F = TypeVar("F", bound=Callable[..., Any])


def meaning(function: F) -> F:
    """Registers `function(op, *operands, *regions)`, which gives a result or a tuple of them.

    An operand is an array in its type's `representation`, and must be defined throughout. A region
    is a function from its arguments to a list of what it yields.
    """

    def run(op: Operation, frame: Frame) -> list[Array]:
        if any(isinstance(each.type, AnyMemRefType) for each in (*op.operands, *op.results)):
            raise CannotRun("a meaning is for values, and not for memrefs")
        operands = [_frozen(frame[operand]) for operand in op.operands]
        given = function(op, *operands, *(_callable(region, frame) for region in op.regions))
        results = _arrays([given] if len(op.results) == 1 else given or (), op.results)
        for array, result in zip(results, op.results, strict=True):
            frame.check_type(array.shape, result.type.representation)
        return results

    define(matched_ops(function), run)
    return function


def _callable(region: Region, frame: Frame) -> Callable[..., list[Data]]:
    def call(*arguments: Any) -> list[Data]:
        yielded = frame.run_region(region, _arrays(arguments, region.entry.arguments))
        return list(map(_frozen, yielded))

    return call


def _frozen(array: Array) -> Data:
    """Values share memory, so the function must not write to one."""
    return np.broadcast_to(array.defined(), array.shape)


def _arrays(numbers: Sequence[Any], values: Sequence[Value]) -> list[Array]:
    return [
        Array(convert(np.asarray(each), element_type(value.type.representation)))
        for each, value in zip(numbers, values, strict=True)
    ]
