from pyopt.conversions.affine import digit_patterns
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily


class AffineExpandIndexOps(Pass, name="affine-expand-index-ops"):
    """Turn affine.delinearize_index and affine.linearize_index into arith ops."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, digit_patterns)
