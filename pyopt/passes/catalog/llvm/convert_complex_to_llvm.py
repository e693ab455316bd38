from pyopt.conversions.llvm import lower
from pyopt.conversions.llvm.complex import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass


class ConvertComplexToLLVMPass(Pass, name="convert-complex-to-llvm"):
    """Lower complex constants, parts, magnitudes and the four operations."""

    def run(self, root: Operation) -> None:
        lower(root, patterns)
