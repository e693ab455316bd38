from pyopt.conversions.llvm import LLVMTypes, lower
from pyopt.conversions.llvm.arith import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class ArithToLLVMConversionPass(Pass, name="convert-arith-to-llvm"):
    """Lower arith to the llvm dialect."""

    index_bitwidth: int = option(0, "The width of index, or 0 for that of a pointer")

    def run(self, root: Operation) -> None:
        types = LLVMTypes(self.index_bitwidth)
        lower(root, patterns, types)
