"""Finds two accesses to one element, of which one writes, that run in a given order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product, takewhile
from typing import NamedTuple

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.dependences.relations import Iterations, Relation, Term, parse_relation
from pyopt.analysis.effects import MemoryEffect, is_allocation
from pyopt.dialects import affine, memref
from pyopt.dialects.memref.layout import find_layout
from pyopt.ir import DYNAMIC, Block, Operation, Value
from pyopt.ir.diagnostics import place_of
from pyopt.ir.interfaces import LoopLike, RegionBranch
from pyopt.ir.types import shape_of

Order = Callable[[Operation], Sequence[Term]]
"""When an op runs in each iteration. Times compare as words do in a dictionary."""


class Dependence(NamedTuple):
    """`distance` is how much further the loop counters are at the sink, in one such case."""

    source: MemoryEffect
    sink: MemoryEffect
    distance: tuple[int, ...]

    def __str__(self) -> str:
        source, sink = (
            f"{op.name} at {place_of(op.location)}" for op in (self.source.op, self.sink.op)
        )
        verb = "overwrite" if self.sink.is_write else "read"
        earlier = "writes" if self.source.is_write else "reads"
        distance = ", ".join(map(str, self.distance))
        return f"{sink} may {verb} what {source} {earlier}, at distance ({distance})"


class Dependences(Iterations):
    """Among the ops in one run of a block. The IR must not change while it is in use."""

    def __init__(self, scope: Block, aliases: AliasAnalysis | None = None) -> None:
        super().__init__(scope)
        self.aliases = aliases or AliasAnalysis(presumes_apart=True)
        self._positions = cache(lambda block: {op: i for i, op in enumerate(block)})
        self._footprint = cache(self._describe_footprint)

    def find(
        self,
        sources: Sequence[MemoryEffect],
        sinks: Sequence[MemoryEffect],
        order: Order,
        reversed_by: Order | None = None,
    ) -> Dependence | None:
        """One whose source comes first by `order`, and last by `reversed_by` if that is given."""
        orders = [cache(order), *([cache(reversed_by)] if reversed_by else [])]
        for source, sink, pairs in self.overlaps(sources, sinks):
            for turn, each in enumerate(orders):
                first, second = self.times((source.op, each(source.op)), (sink.op, each(sink.op)))
                pairs = pairs & (first.lex_gt_map(second) if turn else first.lex_lt_map(second))
            if not pairs.is_empty():
                return self.example(source, sink, pairs)
        return None

    def overlaps(
        self, sources: Sequence[MemoryEffect], sinks: Sequence[MemoryEffect]
    ) -> Iterator[tuple[MemoryEffect, MemoryEffect, Relation]]:
        """Each conflict, with the pairs of iterations in which it may occur."""
        for source, sink in product(sources, sinks):
            if not self.aliases.may_conflict(source, sink):
                continue
            if not (pairs := self.meetings(source, sink)).is_empty():
                yield source, sink, pairs

    def meetings(self, first: MemoryEffect, second: MemoryEffect) -> Relation:
        """The pairs of iterations in which the two may touch the same element."""
        private = self._iterations_apart(first, second)
        by_element = first.buffer is second.buffer and all(map(self._is_precise, (first, second)))
        ours, theirs = (self._footprint(each.op, private, by_element) for each in (first, second))
        return ours.apply_range(theirs.reverse())

    def times(self, *timed: tuple[Operation, Sequence[Term]]) -> list[Relation]:
        """For each op, the relation to its time. Short ones are filled up with zeros."""
        length = max(len(time) for _, time in timed)
        filled = ((op, [*time, *[0] * (length - len(time))]) for op, time in timed)
        return [parse_relation(self.relation(op, time)) for op, time in filled]

    def as_written(self, op: Operation) -> list[Term]:
        """The order of the program: each position in a block, and each iteration."""
        time: list[Term] = []
        for each in self.path_to(op):
            assert each.block and each.block.region
            is_plain = each.block is self.scope or len(each.block.region.blocks) == 1
            time.append(self._positions(each.block)[each] if is_plain else None)
            if each is not op:
                runs_once = isinstance(each, RegionBranch) and not isinstance(each, LoopLike)
                counter = each.induction_variable if isinstance(each, affine.For) else None
                time.append(0 if runs_once else counter)
        return time

    def example(self, source: MemoryEffect, sink: MemoryEffect, pairs: Relation) -> Dependence:
        point = pairs.wrap().sample_point().get_multi_val()
        count, later = len(self.counters(source.op)), len(self.counters(sink.op))
        values = [point.get_at(position).to_python() for position in range(count + later)]
        steps = zip(values[:count], values[count:], strict=False)
        return Dependence(source, sink, tuple(after - before for before, after in steps))

    def _describe_footprint(
        self, op: Operation, private: tuple[Value, ...], by_element: bool
    ) -> Relation:
        if not by_element:
            return parse_relation(self.relation(op, private))
        assert isinstance(op, affine.AffineAccess)
        subscripts = [op.subscripts.with_results([each]) for each in op.map.results]
        moved = op.value if isinstance(op, affine.Write) else op.result
        is_vector = isinstance(op, affine.VectorLoad | affine.VectorStore)
        lanes = shape_of(moved.type)[-len(subscripts) :] if is_vector and subscripts else ()
        return parse_relation(self.relation(op, [*private, *subscripts], lanes))

    def _is_precise(self, effect: MemoryEffect) -> bool:
        """Whether the subscripts tell elements apart, and mean the same in every iteration."""
        if not isinstance(op := effect.op, affine.Read | affine.Write):
            return False
        is_steady = not self.is_inside(op.memref) or is_allocation(op.memref)
        return is_steady and not _may_repeat_elements(op.memref)

    def _iterations_apart(self, first: MemoryEffect, second: MemoryEffect) -> tuple[Value, ...]:
        """The counters of the loops whose iterations each make these buffers anew."""
        if first.buffer is None or second.buffer is None:
            return ()
        makers = [first.op, second.op]
        ours, theirs = self.aliases.roots(first.buffer), self.aliases.roots(second.buffer)
        if ours is None or theirs is None:
            return ()
        for root in ours | theirs:
            if not (root.owner and self.is_inside(root) and is_allocation(root)):
                return ()
            makers.append(root.owner)
        levels = zip(*map(self.counters, makers), strict=False)
        return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def _may_repeat_elements(buffer: Value) -> bool:
    """Whether the layout shows that two positions may have one address."""
    type = memref.memref_type(buffer)
    if (layout := find_layout(type)) is None:
        return not getattr(type.layout, "is_permutation", False)
    if type.layout is None:
        return False
    reach = 0
    known = (pair for pair in zip(layout.strides, type.shape, strict=True) if pair[0] != DYNAMIC)
    for stride, size in sorted((abs(stride), size) for stride, size in known if size != 1):
        if stride <= reach:
            return True
        reach += stride * (1 if size == DYNAMIC else size - 1)
    return False
