from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.linalg import composites


class DecomposeCompositeOps(Pass, name="linalg-decompose-composite-ops"):
    """Turn every linalg.pack, unpack and softmax into simpler ops, which can be lowered."""

    def run(self, root: Operation) -> None:
        apply_once(root, composites.patterns)
