from pyopt.conversions.llvm import LLVMTypes, lower
from pyopt.conversions.llvm.func import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.passes.catalog.shared_options import INDEX_BITWIDTH


class ConvertFuncToLLVMPass(Pass, name="convert-func-to-llvm"):
    """Lower functions, calls and returns to the llvm dialect."""

    anchor = "builtin.module"

    index_bitwidth: int = INDEX_BITWIDTH
    use_bare_ptr_memref_call_conv: bool = option(False, "Pass a memref as its address alone")

    def run(self, root: Operation) -> None:
        types = LLVMTypes(self.index_bitwidth, bare_pointers=self.use_bare_ptr_memref_call_conv)
        lower(root, patterns, types)
