"""The func dialect."""

from collections.abc import Sequence

from pyopt.dialects import func
from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.machine import Datum, Frame, runs
from pyopt.ir import Operation, Type
from pyopt.ir.types import IntegerOrIndexType, ShapedType, element_type
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import from_bits, to_bits
from pyopt.runtime.errors import CannotRun
from pyopt.runtime.printing import ROUTINES, View


@runs
def _call(op: func.Call, frame: Frame) -> list[Datum]:
    return _invoke(frame.machine.lookup(op, op.callee), frame.all(op.arguments), frame)


@runs
def _call_indirect(op: func.CallIndirect, frame: Frame) -> list[Datum]:
    return _invoke(frame[op.callee], frame.all(op.arguments), frame)


@runs
def _constant(op: func.Constant, frame: Frame) -> Operation:
    return frame.machine.lookup(op, op.value)


def _invoke(function: Operation, arguments: Sequence[Datum], frame: Frame) -> list[Datum]:
    if (
        isinstance(function, func.Func)
        and function.is_declaration
        and function.sym_name in ROUTINES
    ):
        return _run_routine(function, arguments, frame)
    return frame.machine.call(function, arguments)


def _run_routine(function: func.Func, arguments: Sequence[Datum], frame: Frame) -> list[Datum]:
    routine, declared = ROUTINES[function.sym_name], function.function_type
    results = [routine.result] if routine.result else []
    if not (_are_alike(declared.inputs, routine.inputs) and _are_alike(declared.results, results)):
        wanted = f"({', '.join(map(str, routine.inputs))}) -> {routine.result or '()'}"
        raise CannotRun(f"@{function.sym_name} must have the type '{wanted}'")
    passed = map(_as_argument, arguments, declared.inputs, routine.inputs)
    result = routine.run(frame.machine.console, *passed)
    return [] if result is None else [result]


def _are_alike(declared: Sequence[Type], wanted: Sequence[Type]) -> bool:
    """As compiled code sees them, to which a tensor is a memref and an integer has no sign."""

    def essence(type: Type) -> object:
        element = element_type(type)
        kind = element.width if isinstance(element, IntegerOrIndexType) else element
        return isinstance(type, ShapedType), kind

    return list(map(essence, declared)) == list(map(essence, wanted))


def _as_argument(datum: Datum, declared: Type, wanted: Type) -> Array | View:
    assert not isinstance(datum, Operation)
    value = datum.read() if isinstance(datum, Buffer) else datum
    if (given := element_type(declared)) is not (element := element_type(wanted)):
        value = Array(from_bits(to_bits(value.data, given), element), value.undefined)
    if not isinstance(wanted, ShapedType):
        return value
    buffer = datum if isinstance(datum, Buffer) else Buffer.holding(value)
    return View(buffer.memory.ctypes.data, buffer.offset, buffer.strides, value)
