"""Tiling many ops alike, with none of the unused ops that a script's tiling leaves behind."""

from collections.abc import Sequence

from pyopt.dialects import shaped, tensor
from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.tiling.fusion import tile_and_fuse
from pyopt.transforms.tiling.kinds import is_tileable, tileable
from pyopt.transforms.tiling.loops import Tiling, tile


def tile_all(ops: Sequence[Operation], tiling: Tiling, *, fuse: bool = False) -> None:
    """Consumers go first, so that a producer is fused, and gone, before its own turn comes."""
    configured = [tile_op.configured(tiling=tiling, fuse=fuse)]
    for op in reversed(ops):
        if op.block is not None:
            apply_first(configured, op)


@pattern
def tile_op(op: Operation, rewriter: Rewriter, tiling: Tiling, fuse: bool) -> None:
    """op (%a) -> for each tile: insert_slice (op (extract_slice %a))"""
    created = _Created()
    rewriter = Rewriter.at(op, created)
    if is_tileable(op) and not any(tiling.sizes[: len(tileable(op).extents)]):
        raise Decline("none of its loops has a tile size")
    try:
        if fuse:
            tile_and_fuse(rewriter, op, tiling, through_reshapes=True)
        else:
            tile(rewriter, op, tiling)
    except Decline as reason:
        op.report("warning", f"{op.name} is not tiled: {reason}")
        raise
    _tidy(created.ops)


def _tidy(ops: list[Operation]) -> None:
    """Erase those of the ops that are unused, and then whatever only they used."""
    for op in ops:
        if isinstance(op, tensor.Dim) and op.block is not None:
            # Measuring the init in a result's place lets a producer go once it is fused.
            while isinstance(producer := op.source.owner, shaped.DestinationStyle):
                op.source = producer.tied_init(op.source)
    while ops:
        if (op := ops.pop()).block is not None and op.is_dead():
            ops += (each.owner for inner in op.walk() for each in inner.operands if each.owner)
            op.erase()


class _Created:
    def __init__(self) -> None:
        self.ops: list[Operation] = []

    def inserted(self, op: Operation) -> None:
        self.ops.append(op)

    def modified(self, op: Operation) -> None:
        pass

    def replacing(self, op: Operation, values: list[Value]) -> None:
        pass

    def erasing(self, op: Operation) -> None:
        self.ops += (operand.owner for operand in op.operands if operand.owner)
