"""Takes torch-mlir's tm_tensor ops to linalg and loops, still on tensors."""

from pyopt.conversions.tm_tensor.attention import lower_attention
from pyopt.conversions.tm_tensor.sorting import lower_sort, lower_topk
from pyopt.conversions.tm_tensor.updates import lower_scan, lower_scatter
from pyopt.dialects import tm_tensor
from pyopt.ir import Operation
from pyopt.rewrite import apply_once
from pyopt.transforms.verification.size_checks import insert_size_checks


def lower_tm_tensor(root: Operation) -> None:
    """The loops no longer show which sizes must agree, so that is asserted first."""
    insert_size_checks(root, tm_tensor.TensorOp)
    apply_once(root, [lower_attention, lower_scan, lower_scatter, lower_sort, lower_topk])
