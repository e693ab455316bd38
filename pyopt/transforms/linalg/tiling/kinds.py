"""Which ops can be tiled, and the use of one's part in place of a slice of its result."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeGuard

from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir import Effect, Operation, Value
from pyopt.ir.behaviours import Behaviour
from pyopt.rewrite import Decline, Rewriter
from pyopt.transforms.linalg.tiling.base import LoopNest, Part
from pyopt.transforms.linalg.tiling.pad import PadLoops
from pyopt.transforms.linalg.tiling.relayout import PackLoops, UnPackLoops
from pyopt.transforms.linalg.tiling.softmax import SoftmaxLoops
from pyopt.transforms.linalg.tiling.structured import StructuredLoops
from pyopt.transforms.linalg.tiling.winograd import (
    FilterTransformLoops,
    InputTransformLoops,
    OutputTransformLoops,
)

tiled_as: Behaviour[Callable[[Any], LoopNest[Any]]] = Behaviour()
"""For each op that can be tiled, what gives its loops."""

tiled_as.define(linalg.StructuredOp, StructuredLoops)
tiled_as.define(linalg.Softmax, SoftmaxLoops)
tiled_as.define(linalg.Pack, PackLoops)
tiled_as.define(linalg.UnPack, UnPackLoops)
tiled_as.define(linalg.WinogradFilterTransform, FilterTransformLoops)
tiled_as.define(linalg.WinogradInputTransform, InputTransformLoops)
tiled_as.define(linalg.WinogradOutputTransform, OutputTransformLoops)
tiled_as.define(tensor.Pad, PadLoops)


def is_tileable(op: Operation | None) -> TypeGuard[Operation]:
    return op is not None and tiled_as.of(type(op)) is not None


def loops_of(op: Operation) -> LoopNest[Operation]:
    if (loops := tiled_as.of(type(op))) is None:
        raise Decline(f"{op.name} cannot be tiled")
    return loops(op)


def is_repeatable(op: Operation) -> bool:
    """Whether the op may run again, later. An assertion may: it has held once."""
    return not op.all_effects() & ~Effect.ABORT and not op.is_context_dependent


@contextmanager
def writing_to(
    rewriter: Rewriter, op: Operation, inits: Mapping[int, Value]
) -> Iterator[LoopNest[Operation]]:
    """The loops of a temporary copy of the op, with other destinations for these of its results."""
    copy = op.clone()
    if isinstance(copy, shaped.DestinationStyle):
        for number, init in inits.items():
            copy.set_operand(copy.init_positions[number], init)
    yield loops_of(rewriter.insert(copy))
    rewriter.erase(copy)


def compute_slice(
    rewriter: Rewriter, result: Value, slice: tensor.ExtractSlice, inits: Mapping[int, Value]
) -> tuple[Part, Value]:
    """A part of the op that has this result, just before the slice, and a value to replace that."""
    assert result.owner is not None
    rewriter = Rewriter(slice.block, slice, result.location, rewriter.listener)
    with writing_to(rewriter, result.owner, inits) as nest:
        part = nest.restrict_to_slice(rewriter, result.index, slice)
    value = part.values[result.index]
    if not slice.dropped_dims:
        return part, shaped.cast_to(rewriter, value, slice.result.type)
    reduced = tensor.ExtractSlice.create(value, *shaped.corner_of(slice.sizes), slice.result.type)
    return part, rewriter.emit(reduced)
