from pyopt.conversions.bufferize.empties import eliminate_empty_tensors
from pyopt.ir import Operation
from pyopt.passes import Pass


class EmptyTensorEliminationPass(Pass, name="eliminate-empty-tensors"):
    """Compute a tensor in the place into which it is inserted, and not in a tensor.empty."""

    def run(self, root: Operation) -> None:
        eliminate_empty_tensors(root)
