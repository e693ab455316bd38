from pyopt.conversions.llvm import LLVMTypes, lower
from pyopt.conversions.llvm.memref import patterns
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.passes.catalog.shared_options import INDEX_BITWIDTH


class FinalizeMemRefToLLVMConversionPass(Pass, name="finalize-memref-to-llvm"):
    """Lower memref to the llvm dialect. Run `--expand-strided-metadata` first."""

    anchor = "builtin.module"

    index_bitwidth: int = INDEX_BITWIDTH
    use_aligned_alloc: bool = option(False, "Call aligned_alloc instead of malloc")
    use_generic_functions: bool = option(False, "Call _mlir_memref_to_llvm_alloc and its kin")

    def run(self, root: Operation) -> None:
        types = LLVMTypes(
            self.index_bitwidth,
            aligned_alloc=self.use_aligned_alloc,
            generic_functions=self.use_generic_functions,
        )
        lower(root, patterns, types)
