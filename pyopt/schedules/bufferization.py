"""Transform ops that bufferize their payload, prepare it for that, or tidy up afterwards."""

from typing import get_args

from pyopt.conversions.bufferize import empties
from pyopt.conversions.bufferize.driver import bufferize
from pyopt.conversions.bufferize.options import Layouts, Options
from pyopt.dialects import builtin, func, memref, tensor
from pyopt.dialects.transform import bufferization as ops
from pyopt.ir import DiagnosticError
from pyopt.rewrite import Rewriter
from pyopt.rewrite.apply import apply_first
from pyopt.schedules.execution import (
    Entries,
    Payloads,
    applies,
    applies_to_each,
    rewritable_targets,
)
from pyopt.schedules.state import State, silenceable
from pyopt.transforms.bufferization.placement import hoist_out_of_loops, place_allocations
from pyopt.transforms.memref.allocations import erase_unread_buffer

_LAYOUTS = dict(zip(ops.LAYOUTS, get_args(Layouts), strict=True))


@applies
def one_shot_bufferize(op: ops.OneShotBufferize, state: State) -> Payloads:
    if op.dump_alias_sets:
        raise op.error("asks for 'dump_alias_sets', which pyopt lacks")
    given = {name: getattr(op, name) for name in Options._fields if name in op.properties}
    given["function_boundary_type_conversion"] = _LAYOUTS[
        op.function_boundary_type_conversion or "InferLayoutMap"
    ]
    for target in (targets := state.payload(op.target)):
        if not isinstance(target, builtin.Module | func.Func):
            raise silenceable(op, "expected module or function target")
        if op.bufferize_function_boundaries and not isinstance(target, builtin.Module):
            raise silenceable(op, "expected module target")
        try:
            bufferize(target, Options(**given))
        except DiagnosticError as error:
            # The payload may be half rewritten, so the script must not go on.
            raise error.with_note(op.location, "bufferization failed") from None
    return [targets]


@applies
def eliminate_empty_tensors(op: ops.EliminateEmptyTensors, state: State) -> None:
    for target in state.payload(op.target):
        empties.eliminate_empty_tensors(target)


@applies_to_each
def empty_to_alloc_tensor(
    op: ops.EmptyToAllocTensor, target: tensor.Empty, rewriter: Rewriter
) -> Entries:
    allocation = rewriter.insert(empties.allocate_empty(target, rewriter))
    rewriter.replace(target, allocation)
    return [allocation]


@applies
def buffer_loop_hoisting(op: ops.BufferLoopHoisting, state: State) -> None:
    for target in rewritable_targets(op, state):
        place_allocations(target, hoist_out_of_loops)


@applies
def erase_dead_alloc_and_stores(op: ops.EraseDeadAllocAndStores, state: State) -> None:
    from pyopt.transforms.vector.forwarding import forward_transfers  # which loads that dialect

    for target in state.payload(op.target):
        forward_transfers(target, state.rewriter(target))
        for allocation in target.walk(memref.Allocation):
            apply_first([erase_unread_buffer], allocation, state)
