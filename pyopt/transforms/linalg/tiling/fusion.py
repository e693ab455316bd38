"""Tiling an op, and then computing each slice that a tile reads where it is read."""

from collections.abc import Callable, Iterable

from pyopt.dialects import shaped, tensor
from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline, GreedyConfig, Listener, Rewriter, apply_to_ops
from pyopt.transforms.linalg.tiling.base import Part
from pyopt.transforms.linalg.tiling.kinds import compute_slice, is_repeatable, loops_of
from pyopt.transforms.linalg.tiling.loops import Tiled, set_init, tile
from pyopt.transforms.linalg.tiling.plan import Tiling
from pyopt.transforms.linalg.tiling.slices import slice_patterns

FusionControl = Callable[[Value, tensor.ExtractSlice, Operation], bool]
"""Whether to compute a slice of this result inside this outermost loop."""


def tile_and_fuse(
    rewriter: Rewriter,
    op: Operation,
    tiling: Tiling,
    *,
    through_reshapes: bool = False,
    control: FusionControl = lambda result, slice, loop: True,
) -> Tiled:
    """As `tile`, with producers fused into the loops, breadth first.

    With `through_reshapes`, slices first merge with the slices and reshapes that they are of.
    """
    tiled = tile(rewriter, op, tiling)
    pending = _SliceWorklist(rewriter.listener or Listener(), through_reshapes)
    pending.add(tiled.part.slices)
    fused: dict[Operation, None] = {}
    while slice := pending.next():
        result = _untiled_producer(slice, tiled)
        if not result or not result.owner or not control(result, slice, tiled.loops[0]):
            continue
        if not is_repeatable(result.owner):
            continue
        try:
            loops_of(result.owner).check_slice(result.index, slice)
        except Decline:
            _leave_copies(rewriter, result, slice)
        else:
            pending.add(_fuse(rewriter, result, slice, tiled).slices)
            fused[result.owner] = None
    for producer in fused:
        if producer.block is not None and producer.is_dead():
            rewriter.erase(producer)
    return tiled


def _untiled_producer(slice: tensor.ExtractSlice, tiled: Tiled) -> Value | None:
    """The value outside the loops that the slice is a part of, if there is one."""
    carried = _iter_args(tiled)
    if slice.source not in carried:
        return slice.source
    number = carried.index(slice.source)
    # A tile that follows another on the same elements must start from that one's values.
    return tiled.loops[0].carried()[number].init if tiled.partitioned[number] else None


def _iter_args(tiled: Tiled) -> list[Value]:
    """The tensors that the innermost loop carries."""
    return [each.argument for each in tiled.loops[-1].carried()]


def _fuse(rewriter: Rewriter, result: Value, slice: tensor.ExtractSlice, tiled: Tiled) -> Part:
    producer, source = result.owner, slice.source
    is_carried = source is not result
    inits = {result.index: source} if is_carried else {}
    part, value = compute_slice(rewriter, result, slice, inits)
    rewriter.replace_uses(slice.result, value)
    if is_carried and isinstance(producer, shaped.DestinationStyle):
        number = _iter_args(tiled).index(source)
        set_init(rewriter, tiled.loops[0], number, producer.tied_init(result))
    return part


def _leave_copies(rewriter: Rewriter, result: Value, slice: tensor.ExtractSlice) -> None:
    """Upstream finds that it cannot fuse only once it has copied both ops, and leaves them."""
    assert result.owner is not None
    builder = rewriter.before(slice)
    copy = builder.clone(result.owner)
    builder.clone(slice, {slice.source: copy.results[result.index]})


class _SliceWorklist(Listener):
    """The slices yet to be fused, oldest first. It follows the rewrites that simplify them."""

    def __init__(self, listener: Listener, simplify: bool) -> None:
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
        self._listener.inserted(op)

    def modified(self, op: Operation) -> None:
        self._listener.modified(op)

    def replacing(self, op: Operation, values: list[Value]) -> None:
        self._listener.replacing(op, values)

    def erasing(self, op: Operation) -> None:
        if isinstance(op, tensor.ExtractSlice):
            self._queue.pop(op, None)
        self._listener.erasing(op)
