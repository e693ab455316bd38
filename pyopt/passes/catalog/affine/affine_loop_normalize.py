from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import apply_once
from pyopt.transforms.affine.normalizing import normalize_for, normalize_parallel


class AffineLoopNormalize(Pass, name="affine-loop-normalize"):
    """Make affine loops count from 0 in steps of 1."""

    anchor = "func.func"

    promote_single_iter: bool = option(False, "Replace a loop that runs once with its body")

    def run(self, root: Operation) -> None:
        sequential = normalize_for.configured(promote=self.promote_single_iter)
        apply_once(root, [sequential, normalize_parallel])
