"""Of the llvm dialect, what `--convert-scf-to-openmp` makes: constants and stack variables."""

from pyopt.dialects import llvm
from pyopt.interpreter.buffers import Buffer, storage_of
from pyopt.interpreter.machine import Frame, runs
from pyopt.ir import Type
from pyopt.ir.types import NumberType, element_type
from pyopt.runtime.arrays import Array
from pyopt.runtime.constants import constant
from pyopt.runtime.errors import CannotRun


def _numbers(type: Type) -> Type:
    if not isinstance(element_type(type), NumberType):
        raise CannotRun(f"the interpreter has no values of the type '{type}'")
    return type


def stack_slots(type: Type, count: int) -> Buffer:
    buffer = Buffer.allocate([count], storage_of(_numbers(type)))
    buffer.allocation.on_heap = False
    return buffer


def read(pointer: Buffer, type: Type) -> Array:
    return _holding(pointer, type).load([0])


def write(pointer: Buffer, type: Type, value: Array) -> None:
    _holding(pointer, type).store([0], value)


def _holding(pointer: object, type: Type) -> Buffer:
    storage = storage_of(_numbers(type))
    if not isinstance(pointer, Buffer) or not pointer.memory.size:
        raise CannotRun("the interpreter follows only a pointer to a variable on the stack")
    if (pointer.memory.dtype, pointer.memory.shape[1:]) != (storage.base, storage.shape):
        raise CannotRun("the interpreter cannot access a variable as another type")
    return pointer


@runs
def _constant(op: llvm.Constant, frame: Frame) -> Array:
    return constant(op.value, _numbers(op.result.type))


@runs
def _allocate(op: llvm.Alloca, frame: Frame) -> Buffer:
    return stack_slots(op.element, *frame.sizes([op.count]))


@runs
def _load(op: llvm.Load, frame: Frame) -> Array:
    return read(frame[op.address], op.result.type)


@runs
def _store(op: llvm.Store, frame: Frame) -> None:
    write(frame[op.address], op.value.type, frame[op.value])
