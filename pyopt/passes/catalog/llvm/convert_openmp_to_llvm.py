from pyopt.conversions.llvm import arith, cf, func, lower, memref, omp
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import PatternSet


class ConvertOpenMPToLLVMPass(Pass, name="convert-openmp-to-llvm"):
    """Give the omp ops the llvm dialect's types, and lower arith, cf, func and memref with them."""

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        lower(root, PatternSet(*(each.patterns for each in (arith, cf, memref, func, omp))))
