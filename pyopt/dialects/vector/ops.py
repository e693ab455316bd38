"""The scale of scalable vectors."""

from pyopt.ir import Effect
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Result
from pyopt.syntax import CustomOp


class VScale(CustomOp, name="vector.vscale"):
    """How many times longer than its type says a scalable vector is on this machine."""

    syntax = "attr-dict"
    result_name = "vscale"
    effects = Effect.NONE

    result = Result(INDEX)
