"""Transform ops that turn a linalg op into a named one."""

from pyopt.dialects import linalg, transform
from pyopt.schedules.execution import (
    Entries,
    Payloads,
    applies,
    for_each_target,
)
from pyopt.schedules.state import State
from pyopt.transforms.linalg.named_ops import transposes
from pyopt.transforms.linalg.named_ops.specialize import specialized
from pyopt.transforms.linalg.named_ops.windows import drop_window_dimension


@applies
def specialize(op: transform.Specialize, state: State) -> Payloads:
    def run(target: linalg.StructuredOp) -> Entries:
        if not isinstance(target, linalg.Generic):
            return [target]
        state.rewriter(target).replace(target, named := specialized(target))
        return [named]

    return for_each_target(op, state, run)


@applies
def decompose(op: transform.Decompose, state: State) -> Payloads:
    def run(target: linalg.StructuredOp) -> Entries:
        return [drop_window_dimension(target, state.rewriter(target))]

    return for_each_target(op, state, run)


@applies
def transpose_conv2d(op: transform.TransposeConv2D, state: State) -> Payloads:
    def run(target: transposes.FilterFirst) -> Entries:
        return [transposes.transpose_filter(target, state.rewriter(target))]

    return for_each_target(op, state, run)


@applies
def transpose_matmul(op: transform.TransposeMatmul, state: State) -> Payloads:
    def run(target: transposes.Product) -> Entries:
        return [transposes.transpose_factor(target, state.rewriter(target), int(op.input == "rhs"))]

    return for_each_target(op, state, run)
