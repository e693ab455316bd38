from typing import Literal

from pyopt.conversions import llvm
from pyopt.conversions.llvm import vector
from pyopt.conversions.vector import to_rows
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.passes.catalog.shared_options import REASSOCIATE
from pyopt.rewrite import apply_greedily


class ConvertVectorToLLVMPass(Pass, name="convert-vector-to-llvm"):
    """Lower vector ops to the llvm dialect, after --convert-vector-to-scf has done its part."""

    reassociate_fp_reductions: bool = REASSOCIATE
    force_32bit_vector_indices: bool | None = option(
        None, "Promise that the sizes of masks fit in 32 bits; if false, count lanes in 64"
    )
    use_vector_alignment: bool = option(False, "Take a row to start at a multiple of its size")
    vector_contract_lowering: Literal["dot", "llvmintr", "outerproduct", "parallelarith"] = option(
        "dot", "What contractions become"
    )
    vector_transpose_lowering: Literal["eltwise", "llvmintr", "shuffle1d", "shuffle16x16"] = option(
        "eltwise", "What transposes become"
    )
    enable_x86vector: bool = option(False, "Accepted: LLVM chooses x86's instructions itself")

    def run(self, root: Operation) -> None:
        strategies = self.vector_contract_lowering, self.vector_transpose_lowering
        apply_greedily(root, to_rows.patterns(*strategies, self.force_32bit_vector_indices))
        patterns = vector.configured(self.reassociate_fp_reductions, self.use_vector_alignment)
        llvm.lower(root, patterns, is_legal=lambda op: op.dialect != "vector")
