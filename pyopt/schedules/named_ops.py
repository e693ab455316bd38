"""Transform ops that turn a linalg op into named ones."""

from pyopt.dialects import linalg, transform
from pyopt.ir import Operation
from pyopt.rewrite import Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.state import State, silenceable
from pyopt.transforms.linalg import winograd, winograd_loops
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


@applies
def winograd_conv2d(op: transform.WinogradConv2D, state: State) -> Payloads:
    def run(target: linalg.StructuredOp) -> Entries:
        if not isinstance(target, linalg.Conv2DNhwcFhwc):
            raise silenceable(op, "this operation is not supported to convert to Winograd Conv2D")
        return [winograd.winograd_conv2d(target, state.rewriter(target), op.fmr)]

    return for_each_target(op, state, run, "apply Winograd Conv2D failed")


@applies
def decompose_winograd(op: transform.DecomposeWinograd, state: State) -> Payloads:
    def run(target: Operation) -> Entries:
        if not isinstance(target, linalg.WinogradTransform):
            error = silenceable(
                op, "this operation is not supported to decompose into other operations"
            )
            raise error.with_note(target.location, "target op")
        return [winograd_loops.decompose_transform(target, state.rewriter(target))]

    return for_each_target(op, state, run, "decompose Winograd operations failed")
