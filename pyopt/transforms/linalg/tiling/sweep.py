"""Tiling many ops alike. Unlike a script's tiling, it leaves no unused ops and fuses sparingly."""

from collections.abc import Sequence

from pyopt.dialects import shaped, tensor
from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline, Listener, Rewriter, pattern
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.linalg.tiling.fusion import tile_and_fuse
from pyopt.transforms.linalg.tiling.kinds import is_tileable, loops_of
from pyopt.transforms.linalg.tiling.loop_slices import moves_with_loops
from pyopt.transforms.linalg.tiling.loops import tile
from pyopt.transforms.linalg.tiling.plan import Tiling


def tile_all(ops: Sequence[Operation], tiling: Tiling, *, fuse: bool = False) -> None:
    """Consumers go first, so that a producer is fused, and gone, before its own turn comes."""
    configured = [tile_op.configured(tiling=tiling, fuse=fuse)]
    for op in reversed(ops):
        if op.block is not None:
            apply_first(configured, op)


@pattern
def tile_op(op: Operation, rewriter: Rewriter, tiling: Tiling, fuse: bool) -> None:
    """op (%a) -> for each tile: insert_slice (op (extract_slice %a))"""
    if is_tileable(op) and not any(tiling.sizes[: len(loops_of(op).extents)]):
        raise Decline("none of its loops has a tile size")
    if op.is_dead():
        raise Decline("its results are unused")
    tracker = _DeadOpTracker()
    rewriter = Rewriter.at(op, tracker)

    def is_worth_fusing(result: Value, slice: tensor.ExtractSlice, loop: Operation) -> bool:
        tracker.erase_dead()  # so that only real uses count
        tracker.ops += filter(None, (result.owner, slice))
        return _has_one_reader(result) and not _repeats_reduction(result, slice, loop)

    try:
        if fuse:
            tile_and_fuse(rewriter, op, tiling, through_reshapes=True, control=is_worth_fusing)
        else:
            tile(rewriter, op, tiling)
    except Decline as reason:
        op.report("warning", f"{op.name} is not tiled: {reason}")
        raise
    tracker.erase_dead()


def _has_one_reader(result: Value) -> bool:
    """Each reader would get its own copy, and in a residual network their number would explode."""
    return sum(not isinstance(user, tensor.Dim) for user in result.users) == 1


def _repeats_reduction(result: Value, slice: tensor.ExtractSlice, loop: Operation) -> bool:
    """Whether the producer is a costly one, of which several iterations need the same slice."""
    if not is_tileable(result.owner):
        return False
    nest = loops_of(result.owner)
    is_costly = any(map(nest.is_reduction, range(len(nest.extents))))
    return is_costly and not moves_with_loops(slice, loop)


class _DeadOpTracker(Listener):
    """Listens for the ops that may have become unused."""

    def __init__(self) -> None:
        self.ops: list[Operation] = []

    def erase_dead(self) -> None:
        ops = self.ops
        for op in ops:
            if isinstance(op, tensor.Dim) and op.block is not None:
                # Measuring the init in a result's place lets a producer go once it is fused.
                while isinstance(producer := op.source.owner, shaped.DestinationStyle):
                    op.source = producer.tied_init(op.source)
        while ops:
            if (op := ops.pop()).block is not None and op.is_dead():
                self.erasing(op)
                op.erase()

    def inserted(self, op: Operation) -> None:
        self.ops.append(op)

    def erasing(self, op: Operation) -> None:
        self.ops += (each.owner for inner in op.walk() for each in inner.operands if each.owner)
