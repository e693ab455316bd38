"""Makes a failed assertion, a bad division and `abort` end the call, rather than the process."""

from collections.abc import Callable

from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import cf, llvm
from pyopt.dialects.llvm.arithmetic import Division
from pyopt.dialects.llvm.intrinsics.vectors import ReduceOr
from pyopt.ir import Operation, Value
from pyopt.ir.elements import scalar_type
from pyopt.ir.types import element_type, i1
from pyopt.ir.values import constant_int
from pyopt.rewrite import NoMatch, pattern

Places = Callable[[Operation], str]
"""Gives what a fault's text starts with, which must not contain `SEPARATOR`."""

SEPARATOR = ": "
ASSERTION = "assertion failed: "


@pattern
def check_assertion(op: cf.Assert, b: Lowering, places: Places) -> None:
    """`cf.assert %ok, "why"` -> `call @pyopt.fail_if(not %ok, "place: assertion failed: why")`"""
    failed = b.op(llvm.XOr, op.condition, b.number(1, i1))
    _fail_if(b, failed, places(op), ASSERTION + op.message)
    b.erase(op)


@pattern
def check_division(op: Division, b: Lowering, places: Places) -> None:
    """`llvm.sdiv %a, %b` -> the same, after `call @pyopt.fail_if(%b == 0, ...)`

    LLVM would drop a division that it knows to be undefined, and so hide the fault.
    """
    if constant_int(op.rhs) not in (None, 0, -1):
        raise NoMatch("its divisor is harmless")
    type = op.result.type
    is_zero = b.compare("eq", op.rhs, b.number(0, type))
    _fail_if(b, is_zero, places(op), f"'{op.name}' op divides by zero (SIGFPE)")
    if isinstance(op, llvm.SDiv | llvm.SRem):
        lowest = b.number(-1 << scalar_type(element_type(type)).width - 1, type)
        negates = b.compare("eq", op.rhs, b.number(-1, type))
        overflows = b.op(llvm.And, b.compare("eq", op.lhs, lowest), negates)
        message = f"'{op.name}' op divides the lowest integer by -1 (SIGFPE)"
        _fail_if(b, overflows, places(op), message)


@pattern
def replace_abort(op: llvm.Call, b: Lowering, places: Places) -> None:
    """`llvm.call @abort()` -> `llvm.call @pyopt.fail("place: ...")`"""
    if op.callee != "abort" or op.results:
        raise NoMatch("it calls something else")
    b.call("pyopt.fail", [b.string(f"{places(op)}{SEPARATOR}the program calls abort", "fault")])
    b.erase(op)


def _fail_if(b: Lowering, condition: Value, place: str, message: str) -> None:
    """Of a vector, any lane will do."""
    if condition.type is not i1:
        condition = b.op(ReduceOr, condition, to=i1)
    b.call("pyopt.fail_if", [condition, b.string(place + SEPARATOR + message, "fault")])
