from pyopt.analysis.aliases import AliasAnalysis
from pyopt.dialects import func
from pyopt.ir import Operation
from pyopt.passes import Pass, run_pass
from pyopt.rewrite import apply_once
from pyopt.transforms.func.outlining import Outliner, holds_products, outline_kernel


class OutlineKernels(Pass, name="outline-kernels"):
    """Move each linalg op on buffers, and each nest of vector products, into a function.

    Equal ones share a function, so the time to compile grows with the number of distinct ones.
    """

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        for function in root.regions[0].entry:
            if (
                func.KERNEL not in function.attributes
                and function.is_isolated
                and holds_products(function)
            ):
                run_pass(function, "canonicalize")  # bufferization leaves loops that carry buffers
        apply_once(
            root, [outline_kernel.configured(outliner=Outliner(root), aliases=AliasAnalysis())]
        )
