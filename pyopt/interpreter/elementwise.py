"""Scalar ops are written once, as kernels on whole arrays of numbers.

The same kernel then serves a scalar, a tensor, and the body of a structured op run for many
iterations at once.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pyopt.interpreter.machine import Frame, define
from pyopt.ir import Operation, Type, Value
from pyopt.ir.behaviours import matched_ops
from pyopt.ir.elements import scalar_type
from pyopt.ir.enums import EnumAttr
from pyopt.ir.types import AnyMemRefType, FloatType, IntegerOrIndexType, ShapedType, element_type
from pyopt.runtime.arrays import Array, either
from pyopt.runtime.dtypes import Data, convert, signed, unsigned, widened
from pyopt.runtime.errors import CannotRun

Kernel = Callable[..., Any]
"""`(op, *operands)`, giving numbers, an `Array` if some are poison, or a tuple of these.

Narrow floats arrive as f32, and results are wrapped or rounded to their types afterwards. Where
an operand is undefined the result is too, whatever the kernel makes of it.
"""

K = TypeVar("K", bound=Kernel)


class Reading(NamedTuple):
    """How a kernel wants its operands: signless integers can be read in two ways."""

    integers: Callable[[Data, int], Data]
    floats: Callable[[Data], Data] = widened

    def read(self, data: Data, element: Type) -> Data:
        if isinstance(element, IntegerOrIndexType):
            return self.integers(data, element.width)
        return self.floats(data) if isinstance(element, FloatType) else data


SIGNED = Reading(signed)
UNSIGNED = Reading(unsigned)
AS_STORED = Reading(lambda data, width: data, lambda data: data)


def define_kernel(kinds: Any, kernel: Kernel, reading: Reading = SIGNED) -> None:
    def run(op: Operation, frame: Frame) -> list[Array]:
        return apply_kernel(op, kernel, reading, same_shaped_operands(op, frame))

    define(kinds, run, lanewise=True)


def define_kernels(table: dict[Any, Callable[..., Any]], reading: Reading = SIGNED) -> None:
    """For functions of the operands alone, such as NumPy's own."""
    for kinds, function in table.items():
        define_kernel(kinds, lambda op, *operands, f=function: f(*operands), reading)


def kernel(reading: Reading = SIGNED) -> Callable[[K], K]:
    """Registers a `Kernel` for the ops named by its first parameter's annotation."""

    def register(function: K) -> K:
        define_kernel(matched_ops(function), function, reading)
        return function

    return register


def element_width(value: Value) -> int:
    """That of its elements, in bits."""
    return scalar_type(element_type(value.type)).width


def same_shaped_operands(op: Operation, frame: Frame) -> list[Array]:
    if isinstance(op.results[0].type, AnyMemRefType):
        raise CannotRun("it has no meaning on memrefs")
    shapes = [frame[each].shape for each in op.operands if isinstance(each.type, ShapedType)]
    for shape in shapes[1:]:
        frame.check_shape(shape, shapes[0])
    return frame.all(op.operands)


def apply_kernel(
    op: Operation, kernel: Kernel, reading: Reading, operands: list[Array]
) -> list[Array]:
    """What every operand repeats is computed once, so that splats give a splat."""
    if not isinstance(op.results[0].type, ShapedType):
        return _apply_to_all(op, kernel, reading, operands)
    shape = np.broadcast_shapes(*(operand.shape for operand in operands))
    results = _apply_to_all(op, kernel, reading, [each.compacted() for each in operands])
    return [result.broadcast(shape) for result in results]


def _apply_to_all(
    op: Operation, kernel: Kernel, reading: Reading, operands: list[Array]
) -> list[Array]:
    # The extra axis keeps NumPy from turning results of rank 0 into scalars.
    numbers = [
        reading.read(array.data[None], element_type(operand.type))
        for array, operand in zip(operands, op.operands, strict=True)
    ]
    computed = kernel(op, *numbers)
    inherited = either([array.undefined for array in operands])
    parts = computed if isinstance(computed, tuple) else (computed,)
    results = []
    for part, result in zip(parts, op.results, strict=True):
        data, undefined = part, inherited
        if isinstance(part, Array):
            data, undefined = part.data, either([inherited, part[0].undefined])
        data = convert(data, element_type(result.type))
        flags = op.properties.get("fastmath")
        if isinstance(flags, EnumAttr) and flags.words:
            undefined = either([undefined, *_broken_promises(flags.words, [*numbers, data])])
        results.append(Array(data[0, ...], undefined))
    return results


def _broken_promises(words: Sequence[str], numbers: list[Data]) -> list[Data]:
    """A NaN among the operands and results is poison under `nnan`, an infinity under `ninf`."""
    tests = [test for word, test in (("nnan", np.isnan), ("ninf", np.isinf)) if word in words]
    return [test(each)[0, ...] for test in tests for each in numbers if not each.dtype.hasobject]
