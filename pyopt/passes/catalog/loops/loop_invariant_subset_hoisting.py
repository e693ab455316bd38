from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.scf.subsets import hoist_invariant_subsets


class LoopInvariantSubsetHoisting(Pass, name="loop-invariant-subset-hoisting"):
    """Let each loop carry the fixed parts of tensors that it reads and writes."""

    def run(self, root: Operation) -> None:
        apply_once(root, [hoist_invariant_subsets])
