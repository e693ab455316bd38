"""The three shapes of loop that can run over an op's tiles."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyopt.dialects import affine, scf, shaped
from pyopt.dialects.scf.nests import for_nest
from pyopt.ir import Attribute, Mixed, Operation, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder
from pyopt.transforms.linalg.tiling.base import LoopNest
from pyopt.transforms.linalg.tiling.box import Span, Spans, as_box

_CEILDIV = Symbol(0).ceildiv(Symbol(1))
_BOTH = (Dim(0), Dim(1))


class TileLoops(NamedTuple):
    """Loops that carry the op's destinations, and do nothing with them yet."""

    loops: Sequence[LoopLike]  # outermost first
    spans: Mapping[int, Span]  # what one iteration has of each of the op's loops that is tiled


def sequential(
    builder: Builder, domain: Spans, steps: Mapping[int, Mixed], inits: Sequence[Value]
) -> TileLoops:
    """An `scf.for` for each tiled loop, which counts in tile sizes."""
    bounds = [list(map(builder.as_value, each)) for each in _bounds(domain, steps)]
    loops = for_nest(builder, zip(*bounds, strict=True), inits)
    return _stepping(builder.before(loops[-1].terminator), loops, domain, steps)


def parallel(
    builder: Builder,
    domain: Spans,
    steps: Mapping[int, Mixed],
    inits: Sequence[Value],
    mapping: Sequence[Attribute] | None,
) -> TileLoops:
    """One `scf.forall`, which counts in tile sizes."""
    loop = builder.insert(scf.Forall.create(*_bounds(domain, steps), inits, mapping))
    return _stepping(builder.before(loop.terminator), [loop], domain, steps)


def _bounds(domain: Spans, steps: Mapping[int, Mixed]) -> shaped.Box:
    """The lower bounds, the upper bounds and the steps of the tiled loops."""
    return as_box([domain[loop]._replace(stride=step) for loop, step in steps.items()])


def _stepping(
    body: Builder, loops: Sequence[LoopLike], domain: Spans, steps: Mapping[int, Mixed]
) -> TileLoops:
    counters = (counter.variable for loop in loops for counter in loop.counters())
    spans = {
        loop: Span(counter, _size_at(body, counter, step, domain[loop].size))
        for (loop, step), counter in zip(steps.items(), counters, strict=True)
    }
    return TileLoops(loops, spans)


def _size_at(builder: Builder, offset: Value, step: Mixed, extent: Mixed) -> Mixed:
    """The last tile may be smaller than the others."""
    size, total = constant_int(step), constant_int(extent)
    if size == 1 or (size and total is not None and total % size == 0):
        return step
    operands = [offset, builder.as_value(extent), step]
    return affine.composed_min(builder, [Symbol(0) - Dim(0), Symbol(1)], operands)


class _Division(NamedTuple):
    """A loop's iterations, dealt out to threads."""

    extent: Mixed
    threads: Mixed
    share: Mixed

    @property
    def may_idle(self) -> bool:
        """Whether the last thread may start past the end."""
        extent, threads, share = map(constant_int, self)
        return extent is None or threads is None or share is None or share * (threads - 1) >= extent

    def busy_threads(self, builder: Builder) -> Mixed:
        if not self.may_idle or constant_int(self.threads) == 1:
            return self.threads
        divisor = affine.composed_max(builder, _BOTH, [self.share, 1])
        return affine.composed_apply(builder, _CEILDIV, [self.extent, divisor])

    def span_of(self, builder: Builder, thread: Value) -> Span:
        extent, threads, share = self
        offset, size = affine.composed_apply(builder, Dim(0) * Symbol(0), [thread, share]), share
        left_over = Symbol(1) - Dim(0) * Symbol(0)
        if affine.composed_apply(builder, left_over, [threads, share, extent]) != 0:
            rest = affine.composed_apply(builder, Symbol(0) - Dim(0), [offset, extent])
            size = affine.composed_min(builder, _BOTH, [rest, share])
        if self.may_idle:
            size = affine.composed_max(builder, _BOTH, [0, size])
        return Span(offset, size)


def divide(builder: Builder, domain: Spans, counts: Mapping[int, Mixed]) -> dict[int, _Division]:
    divisions = {}
    for loop, count in counts.items():
        share = affine.composed_apply(builder, _CEILDIV, [domain[loop].size, count])
        divisions[loop] = _Division(domain[loop].size, count, share)
    return divisions


def threaded(
    builder: Builder,
    nest: LoopNest[Operation],
    divisions: Mapping[int, _Division],
    inits: Sequence[Value],
    mapping: Sequence[Attribute] | None,
) -> TileLoops:
    """One `scf.forall`, which counts threads. Idle ones are left out if they must be."""
    threads = [
        division.threads if nest.allows_empty_tiles(loop) else division.busy_threads(builder)
        for loop, division in divisions.items()
    ]
    forall = scf.Forall.create([0] * len(threads), threads, [1] * len(threads), inits, mapping)
    body = builder.before(builder.insert(forall).terminator)
    spans = {
        loop: divisions[loop].span_of(body, thread)
        for loop, thread in zip(divisions, forall.induction_variables, strict=True)
    }
    return TileLoops([forall], spans)
