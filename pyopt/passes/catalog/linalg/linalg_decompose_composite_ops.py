from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.linalg import composites


class DecomposeCompositeOps(Pass, name="linalg-decompose-composite-ops"):
    """Turn every pack, unpack, softmax and Winograd transform into ops that can be lowered."""

    def run(self, root: Operation) -> None:
        apply_once(root, composites.patterns)
