"""A function's arguments, from the arrays that the user gives."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from pyopt.dialects import func
from pyopt.ir import Type
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.types import (
    ComplexType,
    IntegerOrIndexType,
    IntegerType,
    RankedType,
    ShapedType,
    compatible_sizes,
    element_type,
    shape_of,
)
from pyopt.runtime.arrays import Array, check_holdable
from pyopt.runtime.dtypes import Data, convert, dtype_of
from pyopt.runtime.errors import BadInput, CannotRun


def as_inputs(function: func.Func, arrays: Sequence[Any]) -> list[Array]:
    """NumPy's arrays, or whatever it makes arrays of, as the arguments of the function."""
    check_count(function, arrays)
    inputs = []
    for position, array in enumerate(arrays):
        with about_argument(function, position):
            data = checked_array(array, function.function_type.inputs[position].representation)
        inputs.append(Array(data, np.ma.getmaskarray(array) if np.ma.is_masked(array) else None))
    return inputs


def check_count(function: func.Func, arrays: Sequence[Any]) -> None:
    if len(arrays) != (count := len(function.function_type.inputs)):
        name = spell_symbol(function.sym_name)
        raise BadInput(f"{name} takes {count} argument{'s' * (count != 1)}, not {len(arrays)}")


@contextmanager
def about_argument(function: func.Func, position: int) -> Iterator[None]:
    """Says which argument a complaint is about."""
    try:
        yield
    except BadInput as error:
        name, type = spell_symbol(function.sym_name), function.function_type.inputs[position]
        raise BadInput(f"argument {position} of {name} is '{type}', but {error}") from None
    except CannotRun as error:
        raise error.at(function) from None


def _as_numpy(array: Any) -> Data:
    try:
        return np.asarray(array)
    except ValueError:
        raise BadInput("the rows of the array differ in length") from None


def checked_array(array: Any, type: Type) -> Data:
    """The array as a value of this type. Floats are rounded, and integers must fit."""
    data, element = _as_numpy(array), element_type(type)
    dtype = dtype_of(element)
    is_unranked = isinstance(type, ShapedType) and not isinstance(type, RankedType)
    check_holdable(data.shape)
    if not is_unranked and not compatible_sizes(data.shape, shape_of(type)):
        raise BadInput(f"the array has the shape {data.shape}")
    if data.dtype == np.dtype(f"V{dtype.itemsize}") and dtype.kind in "Vf":
        return data.view(dtype)  # how `numpy.save` keeps the dtypes of ml_dtypes
    if isinstance(element, IntegerOrIndexType):
        if data.dtype.kind not in "biu" and not all(isinstance(each, int) for each in data.flat):
            raise BadInput(f"the array holds {data.dtype}")
        _check_range(data, element)
    elif not np.can_cast(data.dtype, complex if isinstance(element, ComplexType) else float):
        raise BadInput(f"the array holds {data.dtype}")
    with np.errstate(all="ignore"):
        return convert(data, element)


def _check_range(data: Data, element: IntegerOrIndexType) -> None:
    """A signless integer may be given as either a signed or an unsigned one."""
    if not data.size:
        return
    low, high, limit = int(data.min()), int(data.max()), 1 << element.width
    signedness = element.signedness if isinstance(element, IntegerType) else ""
    if signedness == "u" and low < 0:
        raise BadInput("the array has negative numbers")
    if low < -limit // 2 or high >= (limit // 2 if signedness == "s" else limit):
        raise BadInput(f"the array has numbers that take more than {element.width} bits")
