"""One call of a compiled function: its arguments on the way in, and its results on the way out."""

import ctypes
import math
from array import array
from collections.abc import Sequence
from functools import partial
from time import perf_counter
from typing import NamedTuple

import numpy as np

from pyopt.dialects import func
from pyopt.ir.types import AnyMemRefType
from pyopt.native.library.state import CLASS_BITS, SMALLEST_CLASS, CallState
from pyopt.native.memory import Descriptor, Packed, Strided, address_of, holding_of, words_at
from pyopt.native.profile import Record
from pyopt.native.program import Program
from pyopt.native.streams import printing_to
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import RunError
from pyopt.runtime.functions import Outcome
from pyopt.runtime.printing import Console


class Timing(NamedTuple):
    seconds: float
    profile: Sequence[Record] = ()


class Caller:
    """Calls one function of a program. Any number of threads may use it at once."""

    def __init__(self, program: Program, function: func.Func) -> None:
        self._program, self._function = program, function
        self._entry_point = program.entry_points[function]
        try:
            self.inputs = [*map(holding_of, function.function_type.inputs)]
            self.results = [*map(holding_of, function.function_type.results)]
        except RunError as error:
            raise error.at(function) from None

    def call(
        self, arguments: Sequence[Data], console: Console, records: Data | None = None
    ) -> tuple[list[Data], float]:
        """The results and the seconds. Buffers are used in place, and so must suit their types."""
        program, frame, held = self._program, array("q"), list[Data]()
        for data, holding in zip(arguments, self.inputs, strict=True):
            frame.extend(_words_for(data, holding, held))
        start, packed = len(frame), []
        for holding in self.results:
            packed.append(blank := holding.blank() if isinstance(holding, Packed) else None)
            frame.extend([0] * holding.words if blank is None else [address_of(blank)])
        profile = None if records is None else address_of(records)
        state = CallState(None, None, 0, program.pool.address, profile, 1, 2, -1, program.threads)
        spent: list[int] = []  # the keys of the results' blocks, which may be shared
        try:
            if program.prints:
                with printing_to(console, state):
                    seconds = self._run(state, frame)
            else:
                seconds = self._run(state, frame)
            if state.fault:
                raise program.fault(state.fault, self._function)
            results = []
            for holding, blank in zip(self.results, packed, strict=True):
                words, start = frame[start : start + holding.words], start + holding.words
                if isinstance(holding, Strided):
                    results.append(self._take(holding, words, state, spent))
                elif blank is not None:
                    results.append(holding.unpack(blank))
            return results, seconds
        except RunError as error:
            raise error.at(self._function) from None
        finally:
            for key in spent:
                program.pool.recycle(key)
            frees = bool(state.fault) and not program.keeps_pointers
            program.library.finish(ctypes.addressof(state), frees)
            for data, holding in zip(arguments, self.inputs, strict=True):
                if holding.has_spare_bits and isinstance(holding.type, AnyMemRefType):
                    data[...] = holding.for_numpy(data)

    def _run(self, state: CallState, frame: "array[int]") -> float:
        run, began = self._program.library.run, perf_counter()
        run(ctypes.addressof(state), self._entry_point, frame.buffer_info()[0])
        return perf_counter() - began

    def _take(
        self, holding: Strided, words: Sequence[int], state: CallState, spent: list[int]
    ) -> Data:
        """A result that fills a good part of a large block keeps it. Any other is copied."""
        disown = partial(self._program.library.disown, ctypes.addressof(state))
        if not holding.is_ranked:
            rank, address = words
            words = words_at(address, 3 + 2 * rank)
            spent += filter(None, [disown(address)])
        descriptor = Descriptor.of(words)
        key = disown(descriptor.allocated) or 0
        spent += filter(None, [key])
        data = descriptor.view(holding.dtype)
        is_large = key & CLASS_BITS and 4 * data.nbytes > SMALLEST_CLASS << (key & CLASS_BITS)
        if is_large and data.flags.c_contiguous and not holding.has_spare_bits:
            return descriptor.view(holding.dtype, partial(self._program.pool.recycle, spent.pop()))
        return np.array(holding.for_numpy(data), order="C")


def _words_for(data: Data, holding: Strided | Packed, held: list[Data]) -> list[int]:
    """`held` gains the arrays that the words point into."""
    if isinstance(holding, Packed):
        held.append(holding.pack(data))
        return [address_of(held[-1])]
    if holding.has_spare_bits:
        data[...] = holding.for_code(data)
    words = holding.descriptor_words(data)
    if holding.is_ranked:
        return words
    held.append(np.array(words, np.int64))
    return [data.ndim, address_of(held[-1])]


def run_natively(
    program: Program, function: func.Func, inputs: Sequence[Array], console: Console, times: int = 1
) -> tuple[Outcome, Timing]:
    """The outcome of the last run, and the timing of the fastest. Each starts from the inputs."""
    caller, best = Caller(program, function), (math.inf, list[list[int]]())
    pairs = list(zip(inputs, caller.inputs, strict=True))
    arguments = [h.placed(each.data) if isinstance(h, Strided) else each.data for each, h in pairs]
    for number in range(times):
        for argument, (given, holding) in zip(arguments, pairs, strict=True):
            if number and isinstance(holding, Strided):
                argument[...] = given.data
        records = np.zeros((1 + len(program.functions), 2), np.int64)  # the first is for Python
        results: list[Data] = []  # so that this run gets the blocks of the last
        results, seconds = caller.call(arguments, console, records)
        best = min(best, (seconds, records.tolist()))
    seconds, (_, *counts) = best
    profile = [Record(each, *row) for each, row in zip(program.functions, counts, strict=True)]
    memrefs = {
        position: Array(np.array(arguments[position], order="C"))
        for position, type in enumerate(function.function_type.inputs)
        if isinstance(type, AnyMemRefType)
    }
    outcome = Outcome([*map(Array, results)], memrefs, console.printed)
    return outcome, Timing(seconds, profile)
