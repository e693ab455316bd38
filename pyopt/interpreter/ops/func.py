"""The func dialect."""

from pyopt.dialects import func
from pyopt.interpreter.machine import Datum, Frame, runs
from pyopt.ir import Operation


@runs
def _call(op: func.Call, frame: Frame) -> list[Datum]:
    return frame.machine.call(frame.machine.lookup(op, op.callee), frame.all(op.arguments))


@runs
def _call_indirect(op: func.CallIndirect, frame: Frame) -> list[Datum]:
    return frame.machine.call(frame[op.callee], frame.all(op.arguments))


@runs
def _constant(op: func.Constant, frame: Frame) -> Operation:
    return frame.machine.lookup(op, op.value)
