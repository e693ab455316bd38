"""The way for a plugin to say what an op computes: a function on NumPy arrays."""

from collections.abc import Callable, Sequence
from inspect import getfullargspec
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from pyopt.interpreter.machine import Datum, Frame, define
from pyopt.ir import Operation, Region, Value
from pyopt.ir.behaviours import matched_ops
from pyopt.ir.types import AnyMemRefType, element_type
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import Data, convert
from pyopt.runtime.errors import CannotRun

F = TypeVar("F", bound=Callable[..., Any])


class Run:
    """What a meaning can do beside giving results. It asks for one by `*, run: Run`."""

    def __init__(self, op: Operation, frame: Frame) -> None:
        self._op, self._machine = op, frame.machine

    def call(self, name: str, *arguments: ArrayLike) -> list[Data]:
        """What the module's function of this name returns."""
        function = self._machine.lookup(self._op, name)
        parameters = [each for block in function.regions[0].blocks[:1] for each in block.arguments]
        given = _arrays(arguments, parameters) if parameters else []
        return list(map(_frozen, self._machine.call(function, given)))

    def print(self, text: str, numbers: ArrayLike | None = None) -> None:
        """`numbers` are those that the text spells: comparisons of two runs look at them alone."""
        self._machine.console.print(text, None if numbers is None else Array(np.asarray(numbers)))


def meaning(function: F) -> F:
    """Registers `function(op, *operands, *regions)`, which gives a result or a tuple of them.

    An operand is an array in its type's `representation`, and must be defined throughout. A region
    is a function from its arguments to a list of what it yields.
    """
    wants_run = "run" in getfullargspec(function).kwonlyargs

    def run(op: Operation, frame: Frame) -> list[Array]:
        if any(isinstance(each.type, AnyMemRefType) for each in (*op.operands, *op.results)):
            raise CannotRun("a meaning is for values, and not for memrefs")
        operands = [_frozen(frame[operand]) for operand in op.operands]
        regions = [_callable(region, frame) for region in op.regions]
        given = function(op, *operands, *regions, **({"run": Run(op, frame)} if wants_run else {}))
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


def _frozen(array: Datum) -> Data:
    """Values share memory, so the function must not write to one."""
    if not isinstance(array, Array):
        raise CannotRun("a meaning is for values, and not for memrefs or functions")
    return np.broadcast_to(array.defined(), array.shape)


def _arrays(numbers: Sequence[Any], values: Sequence[Value]) -> list[Array]:
    return [
        Array(convert(np.asarray(each), element_type(value.type.representation)))
        for each, value in zip(numbers, values, strict=True)
    ]
