"""Tiling an op, and then computing each slice that a tile reads where it is read."""

from collections.abc import Callable, Iterable, Sequence

from pyopt.dialects import shaped, tensor
from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline, GreedyConfig, Rewriter, apply_to_ops
from pyopt.rewrite.builder import Listener
from pyopt.transforms.tiling.kinds import (
    check_repeatable,
    compute_slice,
    copy_with_inits,
    tileable,
)
from pyopt.transforms.tiling.loops import Loop, Tiled, Tiling, set_init, tile
from pyopt.transforms.tiling.slices import slice_patterns

Control = Callable[[Value, tensor.ExtractSlice, Sequence[Loop]], bool]
"""Whether to compute a slice of this result inside these loops."""


def tile_and_fuse(
    rewriter: Rewriter,
    op: Operation,
    tiling: Tiling,
    *,
    through_reshapes: bool = False,
    control: Control = lambda result, slice, loops: True,
) -> Tiled:
    """As `tile`, with producers fused into the loops, breadth first.

    With `through_reshapes`, slices first merge with the slices and reshapes that they are of.
    """
    tiled = tile(rewriter, op, tiling)
    pending = _Slices(rewriter.listener, through_reshapes)
    pending.add(tiled.part.slices)
    arguments: Sequence[Value] = tiled.loops[-1].iter_args if tiled.loops else ()
    carried = {argument: number for number, argument in enumerate(arguments)}
    fused: dict[Operation, None] = {}
    while slice := pending.next():
        number = carried.get(slice.source)
        if number is not None and not tiled.partitioned[number]:
            continue  # a tile that follows another on the same elements must start from its values
        result = slice.source if number is None else tiled.loops[0].inits[number]
        if (producer := result.owner) is None or not control(result, slice, tiled.loops):
            continue
        if not _can_fuse(rewriter, result, slice):
            continue
        inits = {} if number is None else {result.index: slice.source}
        part, value = compute_slice(rewriter, result, slice, inits)
        rewriter.replace_uses(slice.result, value)
        if number is not None and isinstance(producer, shaped.DestinationStyle):
            set_init(rewriter, tiled.loops[0], number, producer.tied_init(result))
        fused[producer] = None
        pending.add(part.slices)
    for producer in fused:
        if producer.block is not None and producer.is_dead():
            rewriter.erase(producer)
    return tiled


def _can_fuse(rewriter: Rewriter, result: Value, slice: tensor.ExtractSlice) -> bool:
    assert result.owner is not None
    try:
        check_repeatable(result.owner)
    except Decline:
        return False
    try:
        tileable(result.owner).check_slice(result.index, slice)
    except Decline:
        # Upstream finds out only once it has copied the producer and the slice, and leaves both.
        builder = rewriter.before(slice)
        copy = copy_with_inits(builder, result.owner, {})
        builder.clone(slice, {slice.source: copy.results[result.index]})
        return False
    return True


class _Slices:
    """The slices yet to be fused, oldest first. It follows the rewrites that simplify them."""

    def __init__(self, listener: Listener | None, simplify: bool) -> None:
        self._listener = listener
        self._simplify = simplify
        self._queue: dict[tensor.ExtractSlice, None] = {}

    def add(self, ops: Iterable[Operation]) -> None:
        slices = [op for op in ops if isinstance(op, tensor.ExtractSlice)]
        self._queue.update(dict.fromkeys(slices))
        if self._simplify:
            apply_to_ops(slices, slice_patterns(), GreedyConfig(listener=self))

    def next(self) -> tensor.ExtractSlice | None:
        if slice := next(iter(self._queue), None):
            del self._queue[slice]
        return slice

    def inserted(self, op: Operation) -> None:
        if isinstance(op, tensor.ExtractSlice):
            self._queue[op] = None
        if self._listener:
            self._listener.inserted(op)

    def modified(self, op: Operation) -> None:
        if self._listener:
            self._listener.modified(op)

    def replacing(self, op: Operation, values: list[Value]) -> None:
        if self._listener:
            self._listener.replacing(op, values)

    def erasing(self, op: Operation) -> None:
        if isinstance(op, tensor.ExtractSlice):
            self._queue.pop(op, None)
        if self._listener:
            self._listener.erasing(op)
