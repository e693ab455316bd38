"""Transform ops that pad loops, and that move pads out of loops."""

from pyopt.dialects import linalg, scf, tensor, transform
from pyopt.ir.fields import join_mixed
from pyopt.rewrite import Decline, Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.operands import padding_values
from pyopt.schedules.sizes import constant_size
from pyopt.schedules.state import State, definite
from pyopt.transforms.linalg.padding import hoisting
from pyopt.transforms.linalg.padding.loops import pad_loops


@applies
def pad(op: transform.PadLoops, state: State) -> Payloads:
    given = join_mixed(op.static_sizes or (), op.dynamic_sizes)
    sizes = [constant_size(op, state, size) for size in given]

    def run(target: linalg.StructuredOp) -> Entries:
        rewriter, values = state.rewriter(target), padding_values(op, target)
        padded = pad_loops(target, rewriter, sizes, values, as_multiples=op.pad_to_multiple_of)
        return [padded.op, list(padded.pads)]

    return for_each_target(op, state, run, "failed to pad op")


@applies_to_each
def hoist_pad(op: transform.HoistPad, target: tensor.Pad, rewriter: Rewriter) -> Entries:
    plan = hoisting.plan_hoisting(target, rewriter, op.num_loops, op.transpose)
    return [hoisting.hoist_pad(plan, rewriter)]


@applies
def build_packing_loops(op: transform.BuildPackingLoops, state: State) -> Payloads:
    pads, loops = state.payload(op.target), state.payload(op.loop)
    if len(pads) != 1 or len(loops) != 1:
        message = "requires exactly one target and one loop handle"
        raise definite(op, f"{message} (got {len(pads)} and {len(loops)})")
    if not isinstance(pad := pads[0], tensor.Pad) or not isinstance(loop := loops[0], scf.For):
        raise definite(op, "requires exactly 2 non-null handles")
    around, rewriter = list(hoisting.enclosing_loops(pad)), state.rewriter(pad)
    depth = around.index(loop) + 1 if loop in around else 0
    try:
        plan = hoisting.plan_hoisting(pad, rewriter, depth, op.transpose)
    except Decline as reason:
        raise definite(op, f"could not build packing loop nest: {reason}") from None
    packing = hoisting.build_packing(plan, rewriter)
    return [packing.loops[:1] or [packing.pad]]
