from pyopt.cpu.graph.constants import evaluate_constants
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_once
from pyopt.rewrite.apply import erase_dead_ops


class LinalgEvaluateConstants(Pass, name="linalg-evaluate-constants"):
    """Run the ops on tensors that depend only on constants, and keep their results."""

    def run(self, root: Operation) -> None:
        apply_once(root, [evaluate_constants])
        erase_dead_ops(root)
