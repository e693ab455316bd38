"""Transform ops that turn a linalg op into a named one."""

from pyopt.dialects import linalg, transform
from pyopt.rewrite import Rewriter
from pyopt.schedules.execution import Entries, applies_to_each
from pyopt.transforms.linalg.named_ops import transposes
from pyopt.transforms.linalg.named_ops.specialize import specialized
from pyopt.transforms.linalg.named_ops.windows import drop_window_dimension


@applies_to_each
def specialize(
    op: transform.Specialize, target: linalg.StructuredOp, rewriter: Rewriter
) -> Entries:
    if not isinstance(target, linalg.Generic):
        return [target]
    rewriter.replace(target, named := specialized(target))
    return [named]


@applies_to_each
def decompose(op: transform.Decompose, target: linalg.StructuredOp, rewriter: Rewriter) -> Entries:
    return [drop_window_dimension(target, rewriter)]


@applies_to_each
def transpose_conv2d(
    op: transform.TransposeConv2D, target: transposes.FilterFirst, rewriter: Rewriter
) -> Entries:
    return [transposes.transpose_filter(target, rewriter)]


@applies_to_each
def transpose_matmul(
    op: transform.TransposeMatmul, target: transposes.Product, rewriter: Rewriter
) -> Entries:
    return [transposes.transpose_factor(target, rewriter, ("lhs", "rhs").index(op.input))]
