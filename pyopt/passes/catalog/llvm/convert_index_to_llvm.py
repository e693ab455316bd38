from pyopt.conversions.llvm import LLVMTypes, lower
from pyopt.conversions.llvm.index import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.passes.catalog.shared_options import INDEX_BITWIDTH


class ConvertIndexToLLVMPass(Pass, name="convert-index-to-llvm"):
    """Lower index to the llvm dialect."""

    index_bitwidth: int = INDEX_BITWIDTH

    def run(self, root: Operation) -> None:
        # As in mlir-opt, the casts that earlier passes have left are folded here.
        lower(
            root, patterns, LLVMTypes(self.index_bitwidth), is_legal=lambda op: op.dialect == "llvm"
        )
