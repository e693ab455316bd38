"""Takes torch-mlir's tm_tensor ops to linalg and loops, still on tensors."""

from pyopt.conversions.tm_tensor.attention import lower_attention
from pyopt.conversions.tm_tensor.sorting import lower_sort, lower_topk
from pyopt.conversions.tm_tensor.updates import lower_scan, lower_scatter

patterns = [lower_attention, lower_scan, lower_scatter, lower_sort, lower_topk]
