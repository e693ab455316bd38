from pyopt.conversions.affine import lower_affine
from pyopt.ir import Operation
from pyopt.passes import Pass


class LowerAffinePass(Pass, name="lower-affine"):
    """Turn affine ops into those of arith, scf, memref and vector."""

    def run(self, root: Operation) -> None:
        lower_affine(root)
