from pyopt.cpu.kernels.outlining import form_kernels
from pyopt.ir import Operation
from pyopt.passes import Pass


class LinalgFormKernels(Pass, name="linalg-form-kernels"):
    """Fuse the ops on tensors into kernels, and give each distinct kernel a function."""

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        form_kernels(root)
