"""Compiled functions as Python's: they take and give NumPy's arrays."""

from functools import cached_property
from typing import Any

import numpy as np

from pyopt.dialects import func
from pyopt.ir import DYNAMIC
from pyopt.ir.attributes import FALSE
from pyopt.ir.types import AnyMemRefType, MemRefType, RankedType, compatible_sizes
from pyopt.native.calls import Caller
from pyopt.native.memory import Packed, Strided
from pyopt.native.program import Program
from pyopt.runtime.arguments import about_argument, check_count, checked_array
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import BadInput, RunError
from pyopt.runtime.layouts import row_major_strides, strided_layout
from pyopt.runtime.printing import Console

_CONSOLE = Console()


class CompiledFunction:
    """Gives None, the result, or a tuple of the results. A scalar comes back as NumPy's scalar.

    What is given for a tensor is never changed. An array given for a memref is worked on in place.
    """

    def __init__(self, program: Program, function: func.Func) -> None:
        self._program, self._function = program, function
        inputs = function.function_type.inputs
        may_overlap = any(isinstance(each, AnyMemRefType) for each in inputs)
        self._is_only_read = [
            not may_overlap
            and function.argument_attributes(n).get("bufferization.writable") is FALSE
            for n in range(len(inputs))
        ]

    @cached_property
    def _caller(self) -> Caller:
        """Made late, since a module may have functions that Python cannot call."""
        return Caller(self._program, self._function)

    def __call__(self, *arrays: Any) -> Any:
        caller, arguments = self._caller, list[Data]()
        if len(arrays) != len(caller.inputs):
            check_count(self._function, arrays)
        try:
            for each in zip(arrays, caller.inputs, self._is_only_read, strict=True):
                arguments.append(_as_argument(*each))
        except RunError:
            with about_argument(self._function, len(arguments)):
                raise
        pairs = zip(caller.call(arguments, _CONSOLE)[0], caller.results, strict=True)
        results = [data if isinstance(holding, Strided) else data[()] for data, holding in pairs]
        return tuple(results) if len(results) > 1 else next(iter(results), None)

    def __repr__(self) -> str:
        return f"<compiled @{self._function.sym_name} : {self._function.function_type}>"


def _as_argument(array: Any, holding: Strided | Packed, is_only_read: bool) -> Data:
    if isinstance(holding, Packed):
        return checked_array(array, holding.type)
    if isinstance(holding.type, AnyMemRefType):
        return _as_memref(array, holding)
    is_plain = type(array) is np.ndarray and not holding.has_spare_bits
    if not (is_plain and array.dtype == holding.dtype and _has_shape(array, holding)):
        return holding.placed(checked_array(array, holding.type))
    data: Data = array
    is_ready = is_only_read and data.flags.c_contiguous and data.flags.aligned
    return data if is_ready else holding.placed(data)


def _has_shape(array: Data, holding: Strided) -> bool:
    type = holding.type
    if not isinstance(type, RankedType) or array.shape == type.shape:
        return True
    return compatible_sizes(array.shape, type.shape)


def _as_memref(array: Any, holding: Strided) -> Data:
    if not isinstance(array, np.ndarray) or not array.flags.writeable:
        raise BadInput("what is given is not a NumPy array that can be written to")
    if array.dtype != holding.dtype:
        raise BadInput(f"the array holds {array.dtype}")
    if not _has_shape(array, holding):
        raise BadInput(f"the array has the shape {array.shape}")
    if not array.flags.aligned or any(stride % array.itemsize for stride in array.strides):
        raise BadInput("the elements of the array are not aligned")
    type = holding.type
    if isinstance(type, MemRefType) and not (type.has_identity_layout and array.flags.c_contiguous):
        _check_strides(holding.strides_of(array), array, type)
    return array


def _check_strides(strides: list[int], array: Data, type: MemRefType) -> None:
    layout, wanted = strided_layout(type), row_major_strides(array.shape)
    if layout and not type.has_identity_layout:
        wanted = layout.strides
    if any(each not in (stride, DYNAMIC) for stride, each in zip(strides, wanted, strict=True)):
        raise BadInput(f"the array has the strides {tuple(strides)}")
