"""Transform ops that tile, and that fuse producers into loops."""

from collections.abc import Callable, Sequence

from pyopt.dialects import scf, transform
from pyopt.ir import Mixed, Operation, Value
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.passes.catalog.transform_interpreter.execution import Payloads, applies
from pyopt.passes.catalog.transform_interpreter.state import State, definite, silenceable
from pyopt.rewrite import Decline
from pyopt.transforms import tiling
from pyopt.transforms.tiling import Tiled, Tiling


@applies
def tile_using_for(op: transform.TileUsingFor, state: State) -> Payloads:
    targets = state.payload(op.target)
    sizes = [_size_per_target(op, state, size, len(targets)) for size in op.sizes]
    scalable = {loop for loop, flag in enumerate(op.scalable_sizes or ()) if flag}

    def tile(target: Operation) -> Tiled:
        if len(sizes) > (rank := len(tiling.tileable(target).extents)):
            message = f"too many tiles provided, expected at most {rank} found {len(sizes)}"
            raise silenceable(op, message).with_note(target.location, "target op")
        own = [next(each) for each in remaining]
        return tiling.tile(
            state.rewriter(target), target, Tiling(own, op.interchange or (), scalable)
        )

    remaining = list(map(iter, sizes))
    return _tile_each(op, targets, tile)


@applies
def tile_using_forall(op: transform.TileUsingForall, state: State) -> Payloads:
    threads = _sizes(op, state, op.num_threads, op.packed_num_threads)
    sizes = threads or _sizes(op, state, op.sizes, op.packed_tile_sizes)
    how = Tiling(sizes, parallel=True, counts_threads=bool(threads), mapping=op.mapping)

    def tile(target: Operation) -> Tiled:
        tiled = tiling.tile(state.rewriter(target), target, how)
        for loop in tiled.loops:
            assert isinstance(loop, scf.Forall)
            tiling.normalize(state.rewriter(loop), loop)
        return tiled

    return _tile_each(op, state.payload(op.target), tile)


@applies
def fuse(op: transform.Fuse, state: State) -> Payloads:
    order = [
        loop for loop in map(constant_int, _sizes(op, state, op.interchange)) if loop is not None
    ]
    if len(order) < len(op.interchange):
        raise silenceable(op, "expected the interchange to be constant")
    how = Tiling(_sizes(op, state, op.sizes), order, parallel=op.use_forall)

    def tile(target: Operation) -> Tiled:
        rewriter = state.rewriter(target)
        return tiling.tile_and_fuse(rewriter, target, how, through_reshapes=op.apply_cleanup)

    return _tile_each(op, state.payload(op.target), tile)


@applies
def fuse_into_containing_op(op: transform.FuseIntoContainingOp, state: State) -> Payloads:
    containers = state.payload(op.container)
    if len(containers) != 1:
        raise definite(op, f"requires exactly one containing_op handle (got {len(containers)})")
    [container], fused = containers, []
    remaining = list(dict.fromkeys(state.payload(op.producers)))
    while remaining:
        producer = next((each for each in remaining if _uses_within(each, container)), None)
        if producer is None:
            error = silenceable(op, "could not find next producer to fuse into container")
            raise error.with_note(container.location, "containing op")
        if _uses_within(producer, container) == 1:
            remaining.remove(producer)
        try:
            copy, container = tiling.fuse_into(state.rewriter(producer), producer, container)
        except Decline as reason:
            error = silenceable(producer, f"could not fuse {producer.name} into {container.name}")
            raise error.with_note(container.location, str(reason)) from None
        fused.append(copy)
    return [fused, [container]]


def _uses_within(producer: Operation, container: Operation) -> int:
    return sum(container.contains(user) for result in producer.results for user in result.users)


def _tile_each(
    op: Operation, targets: Sequence[Operation], tile: Callable[[Operation], Tiled]
) -> Payloads:
    """The tiled ops, and then the loops at each depth."""
    payloads: list[list[Operation]] = [[] for _ in op.results]
    for target in targets:
        if target.block is None:
            continue  # it has been fused into an earlier target
        if not tiling.is_tileable(target):
            error = silenceable(op, _NOT_TILEABLE[type(op)])
            raise error.with_note(target.location, "target op")
        try:
            tiled = tile(target)
        except Decline as reason:
            error = silenceable(op, f"cannot tile {target.name}: {reason}")
            raise error.with_note(target.location, "target op") from None
        for payload, produced in zip(payloads, [tiled.part.op, *tiled.loops], strict=False):
            payload.append(produced)
    return payloads


_NOT_TILEABLE: dict[type[Operation], str] = {
    transform.TileUsingFor: "only ops implementing TilingInterface are supported",
    transform.TileUsingForall: "only TilingInterface ops are supported",
    transform.Fuse: "only TilingInterface ops are supported",
}


def _size_per_target(op: Operation, state: State, size: Mixed, count: int) -> list[Mixed]:
    if isinstance(size, int):
        return [size] * count
    if len(producers := state.payload(size)) != count:
        raise silenceable(
            op,
            f"expected as many dynamic size-producing operations ({len(producers)}) "
            f"as target ops ({count})",
        ).with_note(size.location, "for this handle")
    for producer in producers:
        if producer.result_types != (index,):
            message = "expected sizes to be produced by ops with a single index-type result"
            error = silenceable(op, message).with_note(producer.location, "size producer op")
            raise error.with_note(size.location, "for this handle")
    return [producer.result for producer in producers]


def _sizes(
    op: Operation, state: State, sizes: Sequence[Mixed], packed: Value | None = None
) -> list[Mixed]:
    """The same sizes for every target: a handle for each, or one `packed` handle to them all."""
    if packed:
        return [_index_from(op, producer) for producer in state.payload(packed)]
    values: list[Mixed] = []
    for size in sizes:
        if isinstance(size, Value) and len(producers := state.payload(size)) != 1:
            error = silenceable(op, "handle must be mapped to exactly one payload op")
            raise error.with_note(size.location, f"mapped to {len(producers)} payload ops")
        values.append(size if isinstance(size, int) else _index_from(op, producers[0]))
    return values


def _index_from(op: Operation, producer: Operation) -> Value:
    if producer.result_types != (index,):
        error = silenceable(op, "payload op must have exactly 1 index result")
        raise error.with_note(producer.location, f"has {len(producer.results)} results")
    return producer.result
