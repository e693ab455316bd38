"""Tiling: a nest of loops, each iteration of which runs an op on one tile."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pyopt.dialects import affine, arith, scf, tensor, vector
from pyopt.ir import DYNAMIC, Attribute, Mixed, Operation, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.dominance import Dominance
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.tiling.base import Cut, Cuts, Part, Tileable
from pyopt.transforms.tiling.box import Box, Span, lists_of
from pyopt.transforms.tiling.indices import known_divisor
from pyopt.transforms.tiling.kinds import copy_with_inits, tileable

Loop = scf.For | scf.Forall


class Tiling(NamedTuple):
    """How to tile. A loop whose size is 0, or is not given, stays whole."""

    sizes: Sequence[Mixed]
    interchange: Sequence[int] = ()  # the op's loops, from the outermost new one inwards
    scalable: Collection[int] = ()  # the loops whose size is multiplied by `vector.vscale`
    parallel: bool = False  # one `scf.forall`, instead of an `scf.for` for each loop
    counts_threads: bool = False  # `sizes` gives the number of tiles; needs `parallel`
    mapping: Attribute | None = None


class Tiled(NamedTuple):
    part: Part
    loops: list[Loop]  # outermost first
    partitioned: Sequence[bool] = ()  # for each result, whether just one tile writes each element


def tile(rewriter: Rewriter, op: Operation, tiling: Tiling) -> Tiled:
    """Replace the op by loops over its tiles."""
    kind = tileable(op)
    sizes, cuts = _plan(kind, tiling)
    rewriter = Rewriter(op.block, op.next, op.location, rewriter.listener)
    domain = kind.domain(rewriter)
    for loop in sorted(sizes.keys() & set(tiling.scalable)):
        factors = rewriter.as_value(sizes[loop]), rewriter.emit(vector.VScale((), [index]))
        sizes[loop] = rewriter.emit(arith.MulI.create(*factors))
    inits = kind.destinations(rewriter)
    if not sizes:
        copy = rewriter.clone(op)
        rewriter.replace(op, copy)
        return Tiled(Part(copy, copy.results, []), [])

    if tiling.counts_threads:
        loops, spans = _thread_loop(rewriter, kind, domain, sizes, inits, tiling.mapping)
    else:
        loops, spans = _stepping_loops(rewriter, domain, sizes, inits, tiling)
    innermost = loops[-1]
    body = rewriter.before(innermost.terminator)
    box = [spans.get(loop, full) for loop, full in enumerate(domain)]
    copy = copy_with_inits(body, op, dict(enumerate(innermost.iter_args)))
    part = tileable(copy).restrict(body, box)
    body.erase(copy)
    places = [kind.result_box(body, number, box) for number in range(len(inits))]
    _insert_parts(body, innermost, part.values, places)
    partitioned = [kind.partitions_result(number, cuts) for number in range(len(inits))]
    rewriter.replace(op, loops[0].results)
    return Tiled(part, loops, partitioned)


def _plan(kind: Tileable[Operation], tiling: Tiling) -> tuple[dict[int, Mixed], Cuts]:
    """The size for each loop that is tiled, in the order of the new loops, and the cuts made."""
    extents = kind.extents
    order = [*tiling.interchange, *range(len(tiling.interchange), len(extents))][: len(extents)]
    if sorted(order) != list(range(len(extents))):
        raise Decline("invalid interchange vector, not a permutation of the entire iteration space")
    given = dict(enumerate(tiling.sizes))
    sizes = {loop: given[loop] for loop in order if constant_int(given.get(loop, 0)) != 0}
    if any((constant_int(size) or 0) < 0 for size in sizes.values()):
        raise Decline("a tile size is negative")
    values = (size for size in sizes.values() if isinstance(size, Value))
    if not all(Dominance().is_available(size, kind.op) for size in values):
        raise Decline("a tile size is not computed before the op")
    cuts = {}
    for loop, size in sizes.items():
        extent, known = extents[loop], constant_int(size)
        if tiling.counts_threads:
            known = -(-extent // known) if known and extent != DYNAMIC else None
        if known is None:
            cuts[loop] = Cut(1 if tiling.counts_threads else known_divisor(size))
        elif extent == DYNAMIC or known < extent:
            cuts[loop] = Cut(known)
    kind.check(cuts)
    if tiling.parallel:
        kind.check_concurrent(cuts)
        for loop, size in sorted(sizes.items()):
            if kind.is_reduction(loop) and (constant_int(size) or 0) > tiling.counts_threads:
                kind.op.report("warning", f"tiling is not thread safe at axis #{loop}")
    return sizes, cuts


def _stepping_loops(
    builder: Builder, domain: Box, steps: dict[int, Mixed], inits: Sequence[Value], tiling: Tiling
) -> tuple[list[Loop], dict[int, Span]]:
    """Loops that count in tile sizes, and the span that an iteration has of each of the op's."""
    bounds = *lists_of([domain[loop] for loop in steps])[:2], list(steps.values())
    loops: list[Loop] = []
    counters: list[Value] = []
    if tiling.parallel:
        loops.append(forall := builder.insert(scf.Forall.create(*bounds, inits, tiling.mapping)))
        counters += forall.induction_variables
    else:
        values = [list(map(builder.as_value, each)) for each in bounds]
        for lower, upper, step in zip(*values, strict=True):
            nested = builder.insert(scf.For.create(lower, upper, step, inits))
            if loops:
                loops[-1].terminator.set_operands(nested.results)
            loops.append(nested)
            counters.append(nested.induction_variable)
            builder, inits = builder.before(nested.terminator), nested.iter_args
    body = builder.before(loops[-1].terminator)
    return loops, {
        loop: Span(counter, _size_at(body, counter, step, domain[loop].size))
        for (loop, step), counter in zip(steps.items(), counters, strict=True)
    }


def _size_at(builder: Builder, offset: Value, step: Mixed, extent: Mixed) -> Mixed:
    """The last tile may be smaller than the others."""
    size, total = constant_int(step), constant_int(extent)
    if size == 1 or (size and total is not None and total % size == 0):
        return step
    operands = [offset, builder.as_value(extent), step]
    return affine.composed_min(builder, [Symbol(0) - Dim(0), Symbol(1)], operands)


def _thread_loop(
    builder: Builder,
    kind: Tileable[Operation],
    domain: Box,
    counts: dict[int, Mixed],
    inits: Sequence[Value],
    mapping: Attribute | None,
) -> tuple[list[Loop], dict[int, Span]]:
    """A loop that counts threads, and the share that a thread has of each of the op's loops."""
    shares = {
        loop: affine.composed_apply(builder, Symbol(0).ceildiv(Symbol(1)), [domain[loop].size, n])
        for loop, n in counts.items()
    }
    threads = [
        _busy_threads(builder, shares[loop], domain[loop].size)
        if _may_idle(count, shares[loop], domain[loop].size) and not kind.allows_empty_tiles(loop)
        else count
        for loop, count in counts.items()
    ]
    forall = scf.Forall.create([0] * len(threads), threads, [1] * len(threads), inits, mapping)
    body, spans = builder.before(builder.insert(forall).terminator), {}
    for (loop, count), thread in zip(counts.items(), forall.induction_variables, strict=True):
        size = share = shares[loop]
        extent = domain[loop].size
        offset = affine.composed_apply(body, Dim(0) * Symbol(0), [thread, share])
        left_over = Symbol(1) - Dim(0) * Symbol(0)
        if affine.composed_apply(body, left_over, [count, share, extent]) != 0:
            rest = affine.composed_apply(body, Symbol(0) - Dim(0), [offset, extent])
            size = affine.composed_min(body, [Dim(0), Dim(1)], [rest, share])
        if _may_idle(count, share, extent):
            size = affine.composed_max(body, [Dim(0), Dim(1)], [0, size])
        spans[loop] = Span(offset, size)
    return [forall], spans


def _may_idle(threads: Mixed, share: Mixed, extent: Mixed) -> bool:
    """Whether the last thread may start past the end."""
    count, size, total = map(constant_int, (threads, share, extent))
    return count is None or size is None or total is None or size * (count - 1) >= total


def _busy_threads(builder: Builder, share: Mixed, extent: Mixed) -> Mixed:
    divisor = affine.composed_max(builder, [Dim(0), Dim(1)], [share, 1])
    return affine.composed_apply(builder, Symbol(0).ceildiv(Symbol(1)), [extent, divisor])


def _insert_parts(
    builder: Builder, loop: Loop, parts: Sequence[Value], places: Sequence[Box]
) -> None:
    for number, (part, dest, place) in enumerate(zip(parts, loop.iter_args, places, strict=True)):
        if isinstance(loop, scf.Forall):
            insertion = tensor.ParallelInsertSlice.create(part, dest, *lists_of(place))
            builder.at_end(loop.terminator.body).insert(insertion)
        else:
            updated = builder.emit(tensor.InsertSlice.create(part, dest, *lists_of(place)))
            loop.terminator.set_operand(number, updated)


def counters_of(loop: Loop) -> Sequence[Value]:
    return loop.body.arguments[: len(loop.body.arguments) - len(loop.inits)]


def set_init(rewriter: Rewriter, loop: Loop, number: int, value: Value) -> None:
    rewriter.set_operand(loop, len(loop.operands) - len(loop.inits) + number, value)


def normalize(rewriter: Rewriter, loop: scf.Forall) -> None:
    """forall (%i) = (0) to (10) step (4) -> forall (%n) in (3), with %i = %n * 4"""
    if loop.is_normalized:
        return
    ranges = list(zip(loop.lower_bounds, loop.upper_bounds, loop.steps, strict=True))
    trips = (Symbol(1) - Symbol(0)).ceildiv(Symbol(2))
    counts = [affine.composed_apply(rewriter.before(loop), trips, each) for each in ranges]
    body = rewriter.at_start(loop.body)
    for counter, (lower, _, step) in zip(loop.induction_variables, ranges, strict=True):
        uses = counter.uses
        scaled = affine.composed_apply(body, Symbol(0) + Dim(0) * Symbol(1), [counter, lower, step])
        for user, position in uses:
            rewriter.set_operand(user, position, body.as_value(scaled))
    rewriter.update(loop, lower_bounds=[0] * loop.rank, upper_bounds=counts, steps=[1] * loop.rank)
