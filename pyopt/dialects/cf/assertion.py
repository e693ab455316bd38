"""The run-time check."""

from pyopt.ir import Effect
from pyopt.ir.attribute_kinds import STRING
from pyopt.ir.constraints import I1
from pyopt.ir.fields import Operand, Property
from pyopt.syntax import CustomOp


class Assert(CustomOp, name="cf.assert"):
    """Stops the program with a message unless a condition holds."""

    syntax = "$condition `,` $message attr-dict"
    effects = Effect.ABORT

    condition = Operand(I1)
    message = Property(STRING, "msg")
