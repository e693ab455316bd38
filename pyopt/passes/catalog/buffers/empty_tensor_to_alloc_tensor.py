from pyopt.dialects import bufferization, tensor
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import Replacement, Rewriter, apply_greedily, pattern


class EmptyTensorToAllocTensorPass(Pass, name="empty-tensor-to-alloc-tensor"):
    """Turn each tensor.empty into a tensor that is sure to get a buffer of its own."""

    def run(self, root: Operation) -> None:
        apply_greedily(root, [allocate_empty])


@pattern
def allocate_empty(op: tensor.Empty, rewriter: Rewriter) -> Replacement:
    """empty(%n) -> alloc_tensor(%n)"""
    return bufferization.AllocTensor.build(dynamic_sizes=op.dynamic_sizes, result=op.result.type)
