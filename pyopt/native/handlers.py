"""What Python does for compiled code: it runs the routines that print, and raises faults."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial

from pyopt.dialects import llvm
from pyopt.ir import Operation, Type
from pyopt.ir.types import (
    IntegerOrIndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    element_type,
    i64,
)
from pyopt.native.memory import Descriptor, Packing, is_buffer, words_at
from pyopt.runtime.arrays import Array
from pyopt.runtime.errors import Abort, CannotRun, Fault
from pyopt.runtime.printing import ROUTINES, Console, Routine, View

Handler = Callable[[Console, int], None]
"""Takes the console, and the address of a frame."""

C_INTERFACE = "_mlir_ciface_"
"""What comes before the name of a function that takes each descriptor by its address."""


def handler_for(declaration: llvm.Func) -> Handler | None:
    name, type = declaration.sym_name, declaration.function_type
    handler: Handler
    if name == "printString":
        handler, wanted = _print_string, llvm.FunctionType(llvm.void, (llvm.ptr,))
    elif routine := ROUTINES.get(name.removeprefix(C_INTERFACE)):
        by_address = name.startswith(C_INTERFACE)
        inputs = tuple(part for each in routine.inputs for part in _passed_as(each, by_address))
        wanted = llvm.FunctionType(routine.result or llvm.void, inputs)
        handler = partial(_run_routine, routine, by_address, len(inputs))
    else:
        return None
    if type is not wanted:
        raise CannotRun(f"@{name} must have the type '{wanted}'").at(declaration)
    return handler


def _passed_as(type: Type, by_address: bool) -> list[Type]:
    if not isinstance(type, ShapedType):
        return [IntegerType(type.width) if isinstance(type, IntegerOrIndexType) else type]
    if by_address:
        return [llvm.ptr]
    if isinstance(type, MemRefType):
        return [llvm.ptr, llvm.ptr, *[i64] * (1 + 2 * type.rank)]
    return [i64, llvm.ptr]


def _run_routine(
    routine: Routine, by_address: bool, count: int, console: Console, frame: int
) -> None:
    slots = iter(words_at(frame, count + bool(routine.result)))
    result = routine.run(console, *[_argument(type, by_address, slots) for type in routine.inputs])
    if routine.result and result:
        Packing(routine.result).write(result.data, next(slots))


def _argument(type: Type, by_address: bool, slots: Iterator[int]) -> Array | View:
    if not is_buffer(type):
        return Packing(type).read(next(slots))
    parts = [words_at(next(slots), 1)[0] for _ in _passed_as(type, by_address)]
    gathered = (ctypes.c_int64 * len(parts))(*parts)
    address = parts[0] if by_address else ctypes.addressof(gathered)
    return Descriptor.read(address, type).view(element_type(type))


def _string_at(address: int) -> str:
    return ctypes.string_at(address).decode(errors="surrogateescape")


def _print_string(console: Console, frame: int) -> None:
    (slot,) = words_at(frame, 1)
    console.print(_string_at(words_at(slot, 1)[0]))


class _FailedAssertion(Abort):
    def _headline(self, op: Operation) -> str:
        return f"assertion failed: {self.message}"


def fail_assertion(op: Operation, console: Console, message: int) -> None:
    """In place of a frame it is given the message."""
    raise _FailedAssertion(_string_at(message)).at(op)


def fail(op: Operation, message: str, console: Console, frame: int) -> None:
    raise Fault(message).at(op)
