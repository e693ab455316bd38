from pyopt.conversions.bufferize.empties import allocate_empty
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import apply_greedily, pattern


class EmptyTensorToAllocTensorPass(Pass, name="empty-tensor-to-alloc-tensor"):
    """Turn each tensor.empty into a tensor that is sure to get a buffer of its own."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, [pattern(allocate_empty)])
