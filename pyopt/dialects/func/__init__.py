"""The func dialect: functions, calls and returns."""

from pyopt.dialects.func.calls import Call, CallIndirect, Constant
from pyopt.dialects.func.function import Func, FunctionLike, Return

__all__ = ["Call", "CallIndirect", "Constant", "Func", "FunctionLike", "Return"]
