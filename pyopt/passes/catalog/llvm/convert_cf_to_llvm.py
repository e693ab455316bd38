from pyopt.conversions.llvm import LLVMTypes, lower
from pyopt.conversions.llvm.cf import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.passes.catalog.shared_options import INDEX_BITWIDTH


class ConvertControlFlowToLLVMPass(Pass, name="convert-cf-to-llvm"):
    """Lower branches and assertions to the llvm dialect."""

    anchor = "builtin.module"

    index_bitwidth: int = INDEX_BITWIDTH

    def run(self, root: Operation) -> None:
        lower(
            root, patterns, LLVMTypes(self.index_bitwidth), is_legal=lambda op: op.dialect != "cf"
        )
