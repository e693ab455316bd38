"""Running a whole function: finding it, passing it arrays, and collecting what it leaves."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pyopt.dialects import func
from pyopt.interpreter.arrays import Array, check_holdable
from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.errors import BadInput, CannotRun, RunError
from pyopt.interpreter.machine import Datum, Machine
from pyopt.interpreter.numbers import Data, convert, dtype_of
from pyopt.interpreter.runtime import Console
from pyopt.ir import Operation, Type
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.blocks import children_of
from pyopt.ir.limits import bulk_work
from pyopt.ir.symbols import symbol_name
from pyopt.ir.types import (
    AnyMemRefType,
    ComplexType,
    IntegerOrIndexType,
    IntegerType,
    RankedType,
    ShapedType,
    compatible_sizes,
    element_type,
    shape_of,
)

F = TypeVar("F")


class Outcome(NamedTuple):
    """All that a caller can see of a run."""

    results: list[Array]
    memrefs: dict[int, Array]  # what each memref argument holds at the end, unless it was freed
    printed: Mapping[str, Array] = {}  # the numbers of each kind, if the console kept them


def functions_in(root: Operation) -> dict[str, func.Func]:
    return definitions_in(root, (func.Func,))


def definitions_in(root: Operation, kinds: tuple[type[Any], ...]) -> dict[str, Any]:
    """The functions that have a body, by name. One in a nested module is called `module::name`."""
    if isinstance(root, kinds):
        return {symbol_name(root) or "": root} if root.regions[0].blocks else {}
    found = {}
    for op in children_of(root):
        prefix = "" if isinstance(op, kinds) or not (name := symbol_name(op)) else f"{name}::"
        for inner, function in definitions_in(op, kinds).items():
            key = prefix + inner
            while key in found:  # modules need not have names
                key += "'"
            found[key] = function
    return found


def find_function(module: Operation, name: str | None = None) -> func.Func:
    functions = functions_in(module)
    if not functions and any(op.name == "llvm.func" for op in module.walk()):
        raise BadInput("functions of the llvm dialect run only as machine code: use --native")
    return choose_function(functions, name)


def choose_function(functions: Mapping[str, F], name: str | None) -> F:
    """Without a name: `main`, or else the only one."""
    if name is None and len(functions) == 1:
        return next(iter(functions.values()))
    wanted = "main" if name is None else name.removeprefix("@")
    if wanted in functions:
        return functions[wanted]
    others = ", ".join(f"@{each}" for each in functions)
    hint = f"choose one of {others}" if others else "no function has a body"
    raise BadInput(f"there is no function @{wanted} to run: {hint}")


def execute(
    function: func.Func, inputs: Sequence[Array], machine: Machine | None = None
) -> Outcome:
    """Each memref argument gets memory of its own, in the layout of its type."""
    machine = machine or Machine()
    try:
        with bulk_work(), np.errstate(all="ignore"):
            arguments = [
                Buffer.holding(array, type) if isinstance(type, AnyMemRefType) else array
                for array, type in zip(inputs, function.function_type.inputs, strict=True)
            ]
            results = machine.call(function, arguments)
        memrefs = {
            position: argument.read()
            for position, argument in enumerate(arguments)
            if isinstance(argument, Buffer) and argument.allocation.is_live
        }
        return Outcome([_contents(result) for result in results], memrefs, machine.console.printed)
    except RunError as error:
        raise error.at(function) from None
    except MemoryError:
        raise CannotRun("it needs more memory than there is").at(function) from None


def _contents(result: Datum) -> Array:
    if isinstance(result, Operation):
        raise CannotRun("it returns a function")
    return result.read() if isinstance(result, Buffer) else result


def as_inputs(function: func.Func, arrays: Sequence[Any]) -> list[Array]:
    """NumPy's arrays, or whatever it makes arrays of, as the arguments of the function."""
    check_count(function, arrays)
    inputs = []
    for position, array in enumerate(arrays):
        with about_argument(function, position):
            data = as_type(array, function.function_type.inputs[position].representation)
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


def as_type(array: Any, type: Type) -> Data:
    """Floats are rounded, and integers must fit."""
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


def run_function(module: Operation, entry: str | None, *arrays: Any) -> list[Data]:
    """The results of a function, as masked arrays where some elements are undefined.

    An array that is given for a memref is updated in place. Raises `Fault` if the program is wrong,
    `CannotRun` if the interpreter falls short, and `BadInput` if the arguments do not suit.
    """
    function = find_function(module, entry)
    outcome = execute(function, as_inputs(function, arrays), Machine(console=Console()))
    for position, contents in outcome.memrefs.items():
        if isinstance(array := arrays[position], np.ndarray) and array.flags.writeable:
            array[...] = contents.to_numpy()
    return [result.to_numpy() for result in outcome.results]
