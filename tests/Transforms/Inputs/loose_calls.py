"""Calls whose types need not be those of their callee."""

from pyopt import ops
from pyopt.dialects import tensor


class Call(ops.CallLike, name="loose.call"):
    callee = ops.Property(ops.SYMBOL_NAME)
    inputs = ops.Operands(ops.ANY)
    result = ops.Result(ops.ANY)

    @property
    def callee_name(self):
        return self.callee


class CastingCall(Call, name="loose.casting_call"):
    pass


@ops.materialize_call_conversion
def cast(call: CastingCall, value, type):
    return tensor.Cast.create(value, type)
