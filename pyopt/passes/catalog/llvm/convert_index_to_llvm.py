from pyopt.conversions.llvm import LLVMTypes, lower
from pyopt.conversions.llvm.index import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class ConvertIndexToLLVMPass(Pass, name="convert-index-to-llvm"):
    """Lower index to the llvm dialect."""

    index_bitwidth: int = option(0, "The width of index, or 0 for that of a pointer")

    def run(self, root: Operation) -> None:
        types = LLVMTypes(self.index_bitwidth)
        # As in mlir-opt, the casts that earlier passes have left are folded here.
        lower(root, patterns, types, is_legal=lambda op: op.dialect == "llvm")
