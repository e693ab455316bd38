from pyopt.dialects import builtin
from pyopt.ir import Operation
from pyopt.passes import Pass


class VerifyLowered(Pass, name="verify-lowered"):
    """Fail at the first op that is not in the llvm dialect, other than those of omp."""

    def run(self, root: Operation) -> None:
        others = (op for op in root.walk() if op.dialect not in ("llvm", "omp"))
        left = [op for op in others if not isinstance(op, builtin.Module)]
        # A cast is only the trace of another op that is left.
        left.sort(key=lambda op: isinstance(op, builtin.UnrealizedConversionCast))
        if left:
            raise left[0].error("cannot be lowered to the llvm dialect")
