from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.linalg.generalize import generalize_named_op


class GeneralizeNamedOps(Pass, name="linalg-generalize-named-ops"):
    """Turn each named linalg op into the linalg.generic that it stands for."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, [generalize_named_op])
