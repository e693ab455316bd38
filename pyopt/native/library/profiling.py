"""Times each function from its callers, so that a kernel's own code stays as it is."""

from collections.abc import Mapping

from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm
from pyopt.ir.types import i64
from pyopt.rewrite import NoMatch, pattern


@pattern
def time_call(op: llvm.Call, b: Lowering, records: Mapping[str, int]) -> None:
    """`call @f()` -> `%r = call @pyopt.switch(f's record, 1)`, the call, `@pyopt.switch(%r, 0)`"""
    if op.callee is None or op.callee not in records:
        raise NoMatch("it does not call a function of the program by name")
    record = b.number(records[op.callee], i64)
    caller = b.call("pyopt.switch", [record, b.number(1, i64)], i64).result
    after = b.after(op)
    after.call("pyopt.switch", [caller, after.number(0, i64)], i64)
