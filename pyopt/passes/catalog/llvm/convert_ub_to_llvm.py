from pyopt.conversions.llvm import LLVMTypes, lower
from pyopt.conversions.llvm.ub import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.passes.catalog.shared_options import INDEX_BITWIDTH


class UBToLLVMConversionPass(Pass, name="convert-ub-to-llvm"):
    """Lower ub to the llvm dialect."""

    index_bitwidth: int = INDEX_BITWIDTH

    def run(self, root: Operation) -> None:
        lower(root, patterns, LLVMTypes(self.index_bitwidth))
