"""Transform ops that tile, and that fuse producers into loops."""

from collections.abc import Callable, Iterable
from functools import partial

from pyopt.dialects import transform
from pyopt.ir import Operation
from pyopt.rewrite import Decline, Rewriter
from pyopt.schedules.execution import Payloads, applies
from pyopt.schedules.sizes import constant_size, shared_sizes, size_per_target
from pyopt.schedules.state import State, definite, silenceable
from pyopt.transforms.linalg.tiling.containing import fuse_into
from pyopt.transforms.linalg.tiling.fusion import tile_and_fuse
from pyopt.transforms.linalg.tiling.kinds import is_tileable, loops_of
from pyopt.transforms.linalg.tiling.loops import Tiled, tile, tile_normalized
from pyopt.transforms.linalg.tiling.plan import Tiling

_NOT_TILEABLE = "only TilingInterface ops are supported"


@applies
def tile_using_for(op: transform.TileUsingFor, state: State) -> Payloads:
    targets = state.payload(op.target)
    columns = [size_per_target(op, state, size, len(targets)) for size in op.sizes]
    scalable = {loop for loop, flag in enumerate(op.scalable_sizes or ()) if flag}
    jobs = []
    for position, target in enumerate(targets):
        _require_tileable(op, target, "only ops implementing TilingInterface are supported")
        if len(columns) > (rank := len(loops_of(target).extents)):
            message = f"too many tiles provided, expected at most {rank} found {len(columns)}"
            raise silenceable(op, message).with_note(target.location, "target op")
        sizes = [column[position] for column in columns]
        jobs.append((target, Tiling(sizes, op.interchange or (), scalable)))
    return _tile_each(op, state, jobs, tile)


@applies
def tile_using_forall(op: transform.TileUsingForall, state: State) -> Payloads:
    threads = shared_sizes(op, state, op.num_threads, op.packed_num_threads)
    sizes = threads or shared_sizes(op, state, op.sizes, op.packed_tile_sizes)
    how = Tiling(sizes, parallel=True, counts_threads=bool(threads), mapping=op.mapping or None)
    targets = state.payload(op.target)
    for target in targets:
        _require_tileable(op, target, _NOT_TILEABLE)
    return _tile_each(op, state, ((target, how) for target in targets), tile_normalized)


@applies
def fuse(op: transform.Fuse, state: State) -> Payloads:
    sizes = [constant_size(op, state, size) for size in op.sizes]
    order = [constant_size(op, state, loop) for loop in op.interchange]
    how, targets = Tiling(sizes, order, parallel=op.use_forall), state.payload(op.target)
    if not all(is_tileable(target) for target in targets):
        raise definite(op, _NOT_TILEABLE)
    fuse = partial(tile_and_fuse, through_reshapes=op.apply_cleanup)
    return _tile_each(op, state, ((target, how) for target in targets), fuse)


@applies
def fuse_into_containing_op(op: transform.FuseIntoContainingOp, state: State) -> Payloads:
    containers = state.payload(op.container)
    remaining = list(dict.fromkeys(state.payload(op.producers)))
    if len(containers) != 1:
        raise definite(op, f"requires exactly one containing_op handle (got {len(containers)})")
    [container], fused = containers, []
    while remaining:
        producer = next((each for each in remaining if _uses_within(each, container)), None)
        if producer is None:
            error = silenceable(op, "could not find next producer to fuse into container")
            raise error.with_note(container.location, "containing op")
        if _uses_within(producer, container) == 1:
            remaining.remove(producer)
        try:
            copy, container = fuse_into(state.rewriter(producer), producer, container)
        except Decline as reason:
            error = silenceable(producer, f"could not fuse {producer.name} into {container.name}")
            raise error.with_note(container.location, str(reason)) from None
        fused.append(copy)
    return [fused, [container]]


def _uses_within(producer: Operation, container: Operation) -> int:
    return sum(container.contains(user) for result in producer.results for user in result.users)


def _require_tileable(op: Operation, target: Operation, message: str) -> None:
    if not is_tileable(target):
        raise silenceable(op, message).with_note(target.location, "target op")


def _tile_each(
    op: Operation,
    state: State,
    jobs: Iterable[tuple[Operation, Tiling]],
    tile: Callable[[Rewriter, Operation, Tiling], Tiled],
) -> Payloads:
    """The tiled ops, and then the loops at each depth."""
    payloads: list[list[Operation]] = [[] for _ in op.results]
    for target, how in jobs:
        if target.block is None:
            continue  # it has been fused into an earlier target
        try:
            tiled = tile(state.rewriter(target), target, how)
        except Decline as reason:
            error = silenceable(op, f"cannot tile {target.name}: {reason}")
            raise error.with_note(target.location, "target op") from None
        for payload, produced in zip(payloads, [tiled.part.op, *tiled.loops], strict=False):
            payload.append(produced)
    return payloads
