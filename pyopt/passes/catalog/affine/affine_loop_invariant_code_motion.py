from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.transforms.affine.invariants import hoist_affine_invariants


class AffineLoopInvariantCodeMotion(Pass, name="affine-loop-invariant-code-motion"):
    """Move out of each affine.for the ops, loads and stores that every iteration does alike."""

    anchor = "func.func"

    def run(self, root: Operation) -> None:
        apply_once(root, [hoist_affine_invariants])
