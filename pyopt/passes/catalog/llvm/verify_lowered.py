from pyopt.dialects import builtin
from pyopt.ir import Operation
from pyopt.passes import Pass


class VerifyLowered(Pass, name="verify-lowered"):
    """Fail at the first op that is not in the llvm dialect."""

    def run(self, root: Operation) -> None:
        left = [
            op for op in root.walk() if op.dialect != "llvm" and not isinstance(op, builtin.Module)
        ]
        # A cast is only the trace of another op that is left.
        left.sort(key=lambda op: isinstance(op, builtin.UnrealizedConversionCast))
        if left:
            raise left[0].error("cannot be lowered to the llvm dialect")
