"""Which ops can be tiled, and the use of one's part in place of a slice of its result."""

from collections.abc import Mapping
from typing import Any

from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir import Effect, Operation, Value
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.tiling.base import Part, Tileable
from pyopt.transforms.tiling.box import cast_to, lists_of, whole
from pyopt.transforms.tiling.pad import PadLoops
from pyopt.transforms.tiling.relayout import PackLoops, UnPackLoops
from pyopt.transforms.tiling.softmax import SoftmaxLoops
from pyopt.transforms.tiling.structured import StructuredLoops

_KINDS: dict[type[Operation], type[Tileable[Any]]] = {
    linalg.StructuredOp: StructuredLoops,
    linalg.Softmax: SoftmaxLoops,
    linalg.Pack: PackLoops,
    linalg.UnPack: UnPackLoops,
    tensor.Pad: PadLoops,
}


def is_tileable(op: Operation) -> bool:
    return isinstance(op, tuple(_KINDS))


def tileable(op: Operation) -> Tileable[Operation]:
    for family, kind in _KINDS.items():
        if isinstance(op, family):
            return kind(op)
    raise Decline(f"{op.name} cannot be tiled")


def check_repeatable(op: Operation) -> None:
    """Declines unless the op may run again, later. An assertion may: it has held once."""
    if op.all_effects() & ~Effect.ABORT or op.is_context_dependent:
        raise Decline(f"{op.name} cannot be repeated elsewhere: it has effects or reads its loop")


def copy_with_inits(builder: Builder, op: Operation, inits: Mapping[int, Value]) -> Operation:
    """A copy that, if it has destinations, writes the results with these numbers to other ones."""
    copy = op.clone()
    if isinstance(copy, shaped.DestinationStyle):
        for number, init in inits.items():
            copy.set_operand(copy.init_positions[number], init)
    return builder.insert(copy)


def compute_slice(
    rewriter: Rewriter, result: Value, slice: tensor.ExtractSlice, inits: Mapping[int, Value]
) -> tuple[Part, Value]:
    """A part of the op that has this result, just before the slice, and a value to replace that."""
    assert result.owner is not None
    rewriter = Rewriter(slice.block, slice, result.location, rewriter.listener)
    copy = copy_with_inits(rewriter, result.owner, inits)
    part = tileable(copy).restrict_to_slice(rewriter, result.index, slice)
    rewriter.erase(copy)
    value = part.values[result.index]
    if not slice.dropped_dims:
        return part, cast_to(rewriter, value, slice.result.type)
    reduced = tensor.ExtractSlice.create(value, *lists_of(whole(slice.sizes)), slice.result.type)
    return part, rewriter.emit(reduced)
