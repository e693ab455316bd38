from pyopt.ir import Operation
from pyopt.passes import Pass, run_pass
from pyopt.rewrite import apply_once
from pyopt.transforms.scf.outlining import Kernels, holds_products, outline_kernel


class OutlineKernels(Pass, name="outline-kernels"):
    """Move each nest of vector products on buffers into a function, which equal nests share."""

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        if holds_products(root):
            run_pass(root, "canonicalize")  # bufferization leaves loops that carry their buffers
            apply_once(root, [outline_kernel.configured(kernels=Kernels(root))])
