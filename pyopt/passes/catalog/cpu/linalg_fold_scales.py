from pyopt.cpu.graph.scales import fold_scale_into_weights
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.rewrite.apply import erase_dead_ops


class LinalgFoldScales(Pass, name="linalg-fold-scales"):
    """Fold a batch normalization, or any constant scale and shift, into the weights before it."""

    def run(self, root: Operation) -> None:
        apply_once(root, [fold_scale_into_weights])
        erase_dead_ops(root)
