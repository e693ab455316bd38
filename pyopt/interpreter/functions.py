"""Interpreting a whole function, and collecting what it leaves."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyopt.dialects import func
from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.machine import Datum, Machine
from pyopt.ir import Operation
from pyopt.ir.limits import bulk_work
from pyopt.ir.types import AnyMemRefType
from pyopt.runtime.arguments import as_inputs
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import BadInput, CannotRun, RunError
from pyopt.runtime.functions import Outcome, choose_function, functions_in
from pyopt.runtime.printing import Console


def find_function(module: Operation, name: str | None = None) -> func.Func:
    functions = functions_in(module)
    if not functions and any(op.name == "llvm.func" for op in module.walk()):
        raise BadInput("functions of the llvm dialect run only as machine code: use --native")
    return choose_function(functions, name)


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
