"""Which ops can be tiled, and the use of one's part in place of a slice of its result."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir import Effect, Operation, Value
from pyopt.rewrite import Decline, Rewriter
from pyopt.transforms.tiling.base import LoopNest, Part
from pyopt.transforms.tiling.box import as_box, whole
from pyopt.transforms.tiling.pad import PadLoops
from pyopt.transforms.tiling.relayout import PackLoops, UnPackLoops
from pyopt.transforms.tiling.softmax import SoftmaxLoops
from pyopt.transforms.tiling.structured import StructuredLoops

TileableOp = linalg.StructuredOp | linalg.Softmax | linalg.Relayout | tensor.Pad


def loops_of(op: Operation) -> LoopNest[Operation]:
    match op:
        case linalg.StructuredOp():
            return StructuredLoops(op)
        case linalg.Softmax():
            return SoftmaxLoops(op)
        case linalg.Pack():
            return PackLoops(op)
        case linalg.UnPack():
            return UnPackLoops(op)
        case tensor.Pad():
            return PadLoops(op)
    raise Decline(f"{op.name} cannot be tiled")


def is_repeatable(op: Operation) -> bool:
    """Whether the op may run again, later. An assertion may: it has held once."""
    return not op.all_effects() & ~Effect.ABORT and not op.is_context_dependent


@contextmanager
def writing_to(
    rewriter: Rewriter, op: Operation, inits: Mapping[int, Value]
) -> Iterator[LoopNest[Operation]]:
    """The loops of a passing copy of the op, with other destinations for these of its results."""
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
    reduced = tensor.ExtractSlice.create(value, *as_box(whole(slice.sizes)), slice.result.type)
    return part, rewriter.emit(reduced)
