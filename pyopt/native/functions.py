"""Compiled functions as Python's: they take and give NumPy's arrays."""

from typing import Any

import numpy as np

from pyopt.dialects import func
from pyopt.ir import DYNAMIC, Type
from pyopt.ir.types import AnyMemRefType, MemRefType, compatible_sizes
from pyopt.native.calls import Call, descriptor_of, placed
from pyopt.native.memory import is_buffer, native_dtype
from pyopt.native.program import Program
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import BadInput
from pyopt.runtime.functions import about_argument, as_type, check_count
from pyopt.runtime.layouts import choose_layout, strided_layout
from pyopt.runtime.printing import Console


class CompiledFunction:
    """Gives None, the result, or a tuple of the results. A scalar comes back as NumPy's scalar.

    What is given for a tensor is copied. An array given for a memref is worked on in place.
    """

    def __init__(self, program: Program, function: func.Func) -> None:
        self._program, self._function = program, function

    def __call__(self, *arrays: Any) -> Any:
        function, arguments = self._function, []
        check_count(function, arrays)
        for position, type in enumerate(function.function_type.inputs):
            with about_argument(function, position):
                arguments.append(_as_argument(arrays[position], type))
        call = Call(self._program, function, arguments)
        call.run(Console())
        pairs = zip(call.take_results(), function.function_type.results, strict=True)
        results = [each.data if is_buffer(type) else each.data[()] for each, type in pairs]
        return tuple(results) if len(results) > 1 else next(iter(results), None)

    def __repr__(self) -> str:
        return f"<compiled @{self._function.sym_name} : {self._function.function_type}>"


def _as_argument(array: Any, type: Type) -> Data:
    if not isinstance(type, AnyMemRefType):
        data = as_type(array, type)
        return placed(data, type) if is_buffer(type) else data
    if not isinstance(array, np.ndarray) or not array.flags.writeable:
        raise BadInput("what is given is not a NumPy array that can be written to")
    if array.dtype != native_dtype(type.element):
        raise BadInput(f"the array holds {array.dtype}")
    if isinstance(type, MemRefType) and not compatible_sizes(array.shape, type.shape):
        raise BadInput(f"the array has the shape {array.shape}")
    if not array.flags.aligned or any(stride % array.itemsize for stride in array.strides):
        raise BadInput("the elements of the array are not aligned")
    if isinstance(type, MemRefType):
        _check_strides(array, type)
    return array


def _check_strides(array: Data, type: MemRefType) -> None:
    layout, strides = strided_layout(type), descriptor_of(array, type).strides
    wanted = choose_layout(array.shape, None)[1]
    if layout and not type.has_identity_layout:
        wanted = layout.strides
    if any(each not in (stride, DYNAMIC) for stride, each in zip(strides, wanted, strict=True)):
        raise BadInput(f"the array has the strides {tuple(strides)}")
