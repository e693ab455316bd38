"""Tiling: a nest of loops, each iteration of which runs an op on one tile."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pyopt.dialects import affine, arith, scf, tensor, vector
from pyopt.ir import Mixed, Operation, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import index
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.linalg.tiling import nests
from pyopt.transforms.linalg.tiling.base import LoopNest, Part
from pyopt.transforms.linalg.tiling.box import Spans, as_box
from pyopt.transforms.linalg.tiling.kinds import loops_of, writing_to
from pyopt.transforms.linalg.tiling.plan import Tiling, make_plan


class Tiled(NamedTuple):
    part: Part
    loops: Sequence[LoopLike]  # outermost first
    partitioned: Sequence[bool] = ()  # for each result, whether just one tile writes each element


def tile(rewriter: Rewriter, op: Operation, tiling: Tiling) -> Tiled:
    """Replace the op by loops over its tiles."""
    nest = loops_of(op)
    sizes, cuts = make_plan(nest, tiling)

    rewriter = Rewriter.at(op, rewriter.listener).after(op)
    domain = nest.domain(rewriter)
    for loop in sorted(sizes.keys() & set(tiling.scalable)):
        sizes[loop] = _times_vscale(rewriter, sizes[loop])
    inits = nest.destinations(rewriter)
    if not sizes:
        rewriter.replace(op, copy := rewriter.clone(op))
        return Tiled(Part(copy, copy.results, []), [])

    loops, spans = loop_builder(rewriter, nest, domain, sizes, tiling)(inits)
    box = [spans.get(loop, full) for loop, full in enumerate(domain)]
    part = _fill_body(rewriter, loops[-1], nest, box)
    partitioned = [nest.partitions_result(number, cuts) for number in range(len(inits))]
    rewriter.replace(op, loops[0].results)
    return Tiled(part, loops, partitioned)


def tile_normalized(rewriter: Rewriter, op: Operation, tiling: Tiling) -> Tiled:
    """As `tile`, but an `scf.forall` counts tiles: from 0, in steps of 1."""
    tiled = tile(rewriter, op, tiling)
    for loop in tiled.loops:
        if isinstance(loop, scf.Forall) and not loop.is_normalized:
            _normalize(Rewriter.at(loop, rewriter.listener), loop)
    return tiled


def loop_builder(
    builder: Builder,
    nest: LoopNest[Operation],
    domain: Spans,
    sizes: Mapping[int, Mixed],
    tiling: Tiling,
) -> Callable[[Sequence[Value]], nests.TileLoops]:
    """A function that takes the tensors to carry, and builds the loops that `tiling` asks for."""
    if tiling.counts_threads:
        divisions = nests.divide(builder, domain, sizes)
        return partial(nests.threaded, builder, nest, divisions, mapping=tiling.mapping)
    if tiling.parallel:
        return partial(nests.parallel, builder, domain, sizes, mapping=tiling.mapping)
    return partial(nests.sequential, builder, domain, sizes)


def set_init(rewriter: Rewriter, loop: LoopLike, number: int, value: Value) -> None:
    rewriter.set_operand(loop, len(loop.operands) - len(loop.carried()) + number, value)


def _times_vscale(builder: Builder, size: Mixed) -> Value:
    factors = builder.as_value(size), builder.emit(vector.VScale((), [index]))
    return builder.emit(arith.MulI.create(*factors))


def _fill_body(rewriter: Rewriter, loop: LoopLike, nest: LoopNest[Operation], box: Spans) -> Part:
    """Compute one tile, and insert its results into the tensors that the loop carries."""
    end = loop.regions[0].entry.terminator
    body, carried = rewriter.before(end), [each.argument for each in loop.carried()]
    with writing_to(body, nest.op, dict(enumerate(carried))) as redirected:
        part = redirected.restrict(body, box)
    places = [nest.result_box(body, number, box) for number in range(len(carried))]
    yield_parts(body, loop, part.values, places)
    return part


def yield_parts(
    body: Builder, loop: LoopLike, values: Sequence[Value], places: Sequence[Spans]
) -> None:
    end, carried = loop.regions[0].entry.terminator, [each.argument for each in loop.carried()]
    for number, (value, dest, place) in enumerate(zip(values, carried, places, strict=True)):
        if isinstance(end, scf.InParallel):
            insertion = tensor.ParallelInsertSlice.create(value, dest, *as_box(place))
            body.at_end(end.body).insert(insertion)
        else:
            updated = body.emit(tensor.InsertSlice.create(value, dest, *as_box(place)))
            end.set_operand(number, updated)


def _normalize(rewriter: Rewriter, loop: scf.Forall) -> None:
    """forall (%i) = (0) to (10) step (4) -> forall (%n) in (3), with %i = %n * 4"""
    ranges = list(zip(loop.lower_bounds, loop.upper_bounds, loop.steps, strict=True))
    trips = (Symbol(1) - Symbol(0)).ceildiv(Symbol(2))
    counts = [affine.composed_apply(rewriter, trips, each) for each in ranges]
    body = rewriter.at_start(loop.body)
    for counter, (lower, _, step) in zip(loop.induction_variables, ranges, strict=True):
        uses = counter.uses
        scaled = affine.composed_apply(body, Symbol(0) + Dim(0) * Symbol(1), [counter, lower, step])
        rewriter.redirect(uses, body.as_value(scaled))
    rewriter.update(loop, lower_bounds=[0] * loop.rank, upper_bounds=counts, steps=[1] * loop.rank)
