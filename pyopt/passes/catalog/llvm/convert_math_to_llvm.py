from pyopt.conversions.llvm import lower
from pyopt.conversions.llvm.math import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass


class ConvertMathToLLVMPass(Pass, name="convert-math-to-llvm"):
    """Lower the math ops for which LLVM has an intrinsic."""

    def run(self, root: Operation) -> None:
        lower(root, patterns)
