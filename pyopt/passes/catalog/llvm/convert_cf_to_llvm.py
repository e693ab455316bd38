from pyopt.conversions.llvm import LLVMTypes, lower
from pyopt.conversions.llvm.cf import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass, option


class ConvertControlFlowToLLVMPass(Pass, name="convert-cf-to-llvm"):
    """Lower branches and assertions to the llvm dialect."""

    anchor = "builtin.module"

    index_bitwidth: int = option(0, "The width of index, or 0 for that of a pointer")

    def run(self, root: Operation) -> None:
        types = LLVMTypes(self.index_bitwidth)
        lower(root, patterns, types, is_legal=lambda op: op.dialect != "cf")
