"""Transform ops that cut a loop into parts, and that choose sizes for those."""

from collections.abc import Sequence

from pyopt.dialects import linalg, transform
from pyopt.ir import DYNAMIC, Mixed, Operation, Type
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import IntegerType, i64
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.sizes import shared_sizes
from pyopt.schedules.state import Entity, State, definite, silenceable
from pyopt.transforms.linalg.tiling import multi_sizes, splitting
from pyopt.transforms.linalg.tiling.loops import tile
from pyopt.transforms.linalg.tiling.plan import Tiling


@applies
def split(op: transform.Split, state: State) -> Payloads:
    targets = state.payload(op.target)
    points = shared_sizes(op, state, [op.static_point] * len(targets), op.dynamic_point)
    if op.multiway:
        if len(targets) != 1:
            message = "requires exactly one target when multiway split is enabled"
            raise silenceable(op, f"{message} (got {len(targets)})")
        heads = []
        for point in points:
            if targets:
                head, *targets = _parts(op, state, targets[0], point)
                heads.append(head)
        return [heads + targets]
    if len(points) != len(targets):
        message = "expected the dynamic split point handle to point to as many operations"
        raise definite(op, f"{message} ({len(points)}) as the target handle ({len(targets)})")
    parts = [_parts(op, state, *each) for each in zip(targets, points, strict=True)]
    if len(set(map(len, parts))) > 1:
        error = silenceable(
            op, "splitting does not produce the second part for a subset of targets"
        )
        whole = min(parts, key=len)[0]
        raise error.with_note(whole.location, "first target with no second part")
    return [[part for column in zip(*parts, strict=True) for part in column]]


def _parts(op: transform.Split, state: State, target: Operation, point: Mixed) -> list[Operation]:
    if not isinstance(target, linalg.StructuredOp):
        message = "only applies to structured ops"
    elif op.dimension not in range(target.num_loops):
        message = f"dimension {op.dimension} does not exist in target op"
    else:
        try:
            return splitting.split(target, state.rewriter(target), op.dimension, point)
        except Decline as reason:
            message = f"cannot split {target.name}: {reason}"
    raise silenceable(op, message).with_note(target.location, "target op")


@applies_to_each
def multitile_sizes(
    op: transform.MultiTileSizes, target: linalg.StructuredOp, rewriter: Rewriter
) -> Entries:
    builder = _builder_for(op, target, rewriter)
    sizes = multi_sizes.two_tile_sizes(target, builder, op.dimension, op.target_size, op.divisor)
    return _entities(sizes, op.low_size.type)


@applies
def continuous_tile_sizes(op: transform.ContinuousTileSizes, state: State) -> Payloads:
    if (count := len(state.payload(op.target))) != 1:
        raise silenceable(op, f"requires exactly one target (got {count})")

    def run(target: linalg.StructuredOp) -> Entries:
        builder = _builder_for(op, target, state.rewriter(target))
        lists = multi_sizes.falling_tile_sizes(target, builder, op.dimension, op.target_size)
        return [_entities(sizes, op.tile_sizes.type) for sizes in lists]

    return for_each_target(op, state, run)


def _builder_for(op: Operation, target: linalg.StructuredOp, builder: Builder) -> Builder | None:
    """None if the op gives parameters, which no op of the payload computes."""
    if not transform.is_parameter(op.results[0].type):
        return builder
    if DYNAMIC in target.static_loop_sizes:
        message = "cannot compute parametric tile sizes for dynamically shaped payload op"
        raise silenceable(op, message).with_note(target.location, "payload op")
    return None


def _entities(sizes: Sequence[Mixed], type: Type) -> list[Entity]:
    integer = type.type if isinstance(type, transform.ParamType) else i64
    assert isinstance(integer, IntegerType)
    return [
        IntegerAttr.of(size, integer) if isinstance(size, int) else size.owner or size
        for size in sizes
    ]


@applies_to_each
def scalarize(op: transform.Scalarize, target: linalg.StructuredOp, rewriter: Rewriter) -> Entries:
    sizes = [int(constant_int(size) is None) for size in target.loop_sizes(rewriter)]
    return [tile(rewriter, target, Tiling(sizes)).part.op]
