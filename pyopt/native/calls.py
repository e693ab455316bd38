"""One call of a compiled function: its arguments on the way in, and its results on the way out."""

import ctypes
from collections.abc import Sequence

import numpy as np

from pyopt.dialects import func
from pyopt.ir import Type
from pyopt.ir.types import AnyMemRefType, RankedType, element_type
from pyopt.native.jit import C_LIBRARY
from pyopt.native.memory import (
    WORD,
    Descriptor,
    Packing,
    aligned_bytes,
    is_buffer,
    native_dtype,
    word_count,
    words_at,
)
from pyopt.native.program import Program
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import Fault, RunError
from pyopt.runtime.functions import Outcome
from pyopt.runtime.layouts import choose_layout, span, strided_layout, strided_view
from pyopt.runtime.printing import Console

_GLOBAL = 0xDEADBEEF
"""What the descriptor of a global has in place of an allocation."""


def placed(data: Data, type: Type) -> Data:
    """A copy that is laid out as the type says, in aligned memory."""
    dtype = native_dtype(element_type(type))
    offset, strides = choose_layout(data.shape, strided_layout(type))
    reach = span(offset, data.shape, strides)
    start = min(reach.start, 0)
    memory = aligned_bytes((max(reach.stop, 1) - start) * dtype.itemsize).view(dtype)
    copy = strided_view(memory[offset - start :], data.shape, [n * dtype.itemsize for n in strides])
    copy[...] = data
    return copy


def descriptor_of(data: Data, type: Type) -> Descriptor:
    """It names no allocation, so that a function that frees its argument does no harm."""
    offset, usual = choose_layout(data.shape, strided_layout(type))
    strides = [
        stride // data.itemsize if size > 1 and data.size else default
        for size, stride, default in zip(data.shape, data.strides, usual, strict=True)
    ]
    return Descriptor(0, data.ctypes.data - offset * data.itemsize, offset, data.shape, strides)


class Call:
    """Buffers are passed as they are, and so must have been `placed`, or be known to fit."""

    def __init__(self, program: Program, function: func.Func, arguments: Sequence[Data]) -> None:
        self._program, self._function = program, function
        self._memory: list[Data] = list(arguments)  # what the frame points into
        type = function.function_type
        try:
            slots = [
                s for pair in zip(arguments, type.inputs, strict=True) for s in self._pass(*pair)
            ]
            self._results = [(each, self._reserve(each)) for each in type.results]
        except RunError as error:
            raise error.at(function) from None
        self._frame = self._keep(np.array([*slots, *(slot for _, slot in self._results)], np.int64))

    def run(self, console: Console) -> float:
        """Gives the seconds that it took. Its results must then be taken, or else they leak."""
        return self._program.run(self._function, self._frame, console)

    def take_results(self) -> list[Array]:
        try:
            return [_read(type, slot) for type, slot in self._results]
        except RunError as error:
            raise error.at(self._function) from None
        finally:
            self.free_results()

    def free_results(self) -> None:
        buffers = [(type, slot) for type, slot in self._results if is_buffer(type)]
        allocations = {Descriptor.read(slot, type).allocated for type, slot in buffers}
        allocations |= {
            words_at(slot, 2)[1] for t, slot in buffers if not isinstance(t, RankedType)
        }
        for address in allocations - {_GLOBAL}:
            C_LIBRARY.free(ctypes.c_void_p(address))

    def _pass(self, data: Data, type: Type) -> Sequence[int]:
        """A descriptor is passed word by word."""
        if not is_buffer(type):
            Packing(type).write(data, slot := self._reserve(type))
            return [slot]
        address = self._keep(descriptor_of(data, type).words())
        if not isinstance(type, RankedType):
            address = self._keep(np.array([data.ndim, address], np.int64))
        return range(address, address + WORD * word_count(type), WORD)

    def _reserve(self, type: Type) -> int:
        size = WORD * word_count(type) if is_buffer(type) else Packing(type).size
        return self._keep(np.zeros(size, np.uint8))

    def _keep(self, data: Data) -> int:
        self._memory.append(data)
        return data.ctypes.data


def _read(type: Type, slot: int) -> Array:
    if not is_buffer(type):
        return Packing(type).read(slot)
    descriptor = Descriptor.read(slot, type)
    if any(size < 0 for size in descriptor.sizes):
        raise Fault(f"returns a buffer of the sizes {descriptor.sizes}")
    return descriptor.view(element_type(type)).contents


def run_natively(
    program: Program, function: func.Func, inputs: Sequence[Array], console: Console, times: int = 1
) -> tuple[Outcome, float]:
    """The outcome of the last run, and the seconds of the fastest. Each starts from the inputs."""
    types = function.function_type.inputs
    try:
        arguments = [
            placed(array.data, type) if is_buffer(type) else array.data
            for array, type in zip(inputs, types, strict=True)
        ]
    except RunError as error:
        raise error.at(function) from None
    call = Call(program, function, arguments)
    seconds = call.run(console)
    for _ in range(times - 1):
        call.free_results()
        for argument, array, type in zip(arguments, inputs, types, strict=True):
            if is_buffer(type):
                argument[...] = array.data
        seconds = min(seconds, call.run(console))
    memrefs = {
        position: descriptor_of(arguments[position], type).view(type.element).contents
        for position, type in enumerate(types)
        if isinstance(type, AnyMemRefType)
    }
    return Outcome(call.take_results(), memrefs, console.printed), seconds
