"""Transform ops that introduce, rearrange and lower packs."""

from pyopt.dialects import linalg, transform
from pyopt.passes.catalog.schedules.transform_interpreter.execution import (
    Entries,
    Payloads,
    applies,
    for_each_target,
)
from pyopt.passes.catalog.schedules.transform_interpreter.state import State
from pyopt.transforms.packing import lowering


@applies
def lower_pack(op: transform.LowerPack, state: State) -> Payloads:
    def lower(target: linalg.Pack) -> Entries:
        return lowering.lower_pack(target, state.rewriter(target), op.as_slice)

    return for_each_target(op, state, lower)


@applies
def lower_unpack(op: transform.LowerUnPack, state: State) -> Payloads:
    def lower(target: linalg.UnPack) -> Entries:
        return lowering.lower_unpack(target, state.rewriter(target), op.as_slice)

    return for_each_target(op, state, lower)
