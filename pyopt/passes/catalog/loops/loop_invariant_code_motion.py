from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.scf.invariants import hoist_invariant_ops


class LoopInvariantCodeMotion(Pass, name="loop-invariant-code-motion"):
    """Move out of each loop the ops that every iteration computes alike."""

    def run(self, root: Operation) -> None:
        apply_once(root, [hoist_invariant_ops])
