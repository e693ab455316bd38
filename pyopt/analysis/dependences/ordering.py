"""Finds two accesses to one element, of which one writes, that run in a given order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product, takewhile
from typing import NamedTuple

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.dependences.relations import (
    Iterations,
    Relation,
    Term,
    parse_relation,
    split_offset,
)
from pyopt.analysis.effects import MemoryEffect, is_allocation
from pyopt.dialects import affine, memref
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.memref.layout import find_layout, may_repeat_elements
from pyopt.ir import DYNAMIC, Block, Operation, Value
from pyopt.ir.blocks import blocks_of
from pyopt.ir.diagnostics import name_and_place
from pyopt.ir.interfaces import LoopLike, RegionBranch
from pyopt.ir.permutations import right_aligned
from pyopt.ir.types import MemRefType, shape_of

Order = Callable[[Operation], Sequence[Term]]
"""When an op runs in each iteration. Times compare as words do in a dictionary."""


_Group = tuple[MemoryEffect, ...]
"""Effects in one block that differ only in the constants of their subscripts."""


class _Subscripts(NamedTuple):
    bases: AffineValueMap
    offsets: tuple[int, ...]
    lanes: tuple[int, ...]  # how many elements it covers in each dimension


class Dependence(NamedTuple):
    """`distance` is how much further the loop counters are at the sink, in one such case."""

    source: MemoryEffect
    sink: MemoryEffect
    distance: tuple[int, ...]

    def __str__(self) -> str:
        source, sink = name_and_place(self.source.op), name_and_place(self.sink.op)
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
        self._subscripts = cache(_split_subscripts)

    def find(
        self,
        sources: Sequence[MemoryEffect],
        sinks: Sequence[MemoryEffect],
        order: Order,
        reversed_by: Order | None = None,
    ) -> Dependence | None:
        """A dependence whose source runs first by `order`, and last by `reversed_by` if given.

        It tries the box around a whole group of accesses, and halves a group only if that meets.
        """
        orders = [cache(order), *([cache(reversed_by)] if reversed_by else [])]
        for start in product(self._groups(sources, orders), self._groups(sinks, orders)):
            pending = [start] if self.aliases.may_conflict(start[0][0], start[1][0]) else []
            while pending:
                ours, theirs = pending.pop()
                source, sink, pairs = ours[0], theirs[0], self._meetings(ours, theirs)
                if pairs.is_empty():
                    continue
                for each in orders:
                    first, last = self.times((source.op, each(source.op)), (sink.op, each(sink.op)))
                    compare = first.lex_lt_map if each is orders[0] else first.lex_gt_map
                    pairs = pairs & compare(last)
                if pairs.is_empty():
                    continue
                if len(ours) == len(theirs) == 1:
                    return self.example(source, sink, pairs)
                if len(ours) > len(theirs):
                    pending += ((half, theirs) for half in _halves(ours))
                else:
                    pending += ((ours, half) for half in _halves(theirs))
        return None

    def _groups(self, effects: Sequence[MemoryEffect], orders: Sequence[Order]) -> list[_Group]:
        groups: dict[object, dict[tuple[int, ...], MemoryEffect]] = defaultdict(dict)
        for effect in effects:
            op, offsets, shape = effect.op, tuple[int, ...](), None
            if isinstance(op, affine.Read | affine.Write):
                bases, offsets, lanes = self._subscripts(op)
                shape = bases, lanes
            times = tuple(tuple(order(op)) for order in orders)
            key = effect.buffer, effect.is_write, op.block, shape, times
            groups[key].setdefault(offsets, effect)
        return [tuple(group[each] for each in sorted(group)) for group in groups.values()]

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
        return self._meetings((first,), (second,))

    def _meetings(self, ours: _Group, theirs: _Group) -> Relation:
        first, second = ours[0], theirs[0]
        private = self._iterations_apart(first, second)
        by_element = first.buffer is second.buffer and all(map(self._is_precise, (first, second)))
        there, back = (self._footprint(each, private, by_element) for each in (ours, theirs))
        return there.apply_range(back.reverse())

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
        self, group: _Group, private: tuple[Value, ...], by_element: bool
    ) -> Relation:
        op = group[0].op
        if not by_element:
            return parse_relation(self.relation(op, private))
        bases, _, lanes = self._subscripts(op)
        columns = list(zip(*(self._subscripts(each.op).offsets for each in group), strict=True))
        corner = zip(bases.results, map(min, columns), strict=True)
        starts = [bases.with_results([base + offset]) for base, offset in corner]
        widths = [max(each) - min(each) + lane for each, lane in zip(columns, lanes, strict=True)]
        return parse_relation(self.relation(op, [*private, *starts], widths))

    def _is_precise(self, effect: MemoryEffect) -> bool:
        """Whether the subscripts tell elements apart, and mean the same in every iteration."""
        if not isinstance(op := effect.op, affine.Read | affine.Write):
            return False
        is_steady = not self.is_inside(op.memref) or is_allocation(op.memref)
        return is_steady and has_distinct_elements(op.memref, self.aliases)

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


def _split_subscripts(op: Operation) -> _Subscripts:
    assert isinstance(op, affine.Read | affine.Write)
    applied = op.subscripts.composed()
    parts = list(map(split_offset, applied.results))
    moved = op.value if isinstance(op, affine.Write) else op.result
    vector = shape_of(moved.type) if isinstance(op, affine.VectorLoad | affine.VectorStore) else ()
    return _Subscripts(
        applied.with_results([base for base, _ in parts]),
        tuple(offset for _, offset in parts),
        right_aligned(vector, len(parts)),
    )


def _halves(group: _Group) -> list[_Group]:
    """The second half and then the first, so that a stack gives the first one first."""
    middle = len(group) // 2
    return [group[middle:], group[:middle]]


def has_distinct_elements(buffer: Value, aliases: AliasAnalysis) -> bool:
    """Whether different subscripts of a ranked buffer stand for different addresses."""
    type, place = memref.memref_type(buffer), buffer.block.parent if buffer.block else None
    if may_repeat_elements(type) or place is None:
        return False
    return not (_has_dynamic_strides(type) and aliases.of_module(_makes_repeating_views, place))


def _makes_repeating_views(module: Operation) -> bool:
    """Whether any view in it may repeat elements. Callers outside are trusted to pass none."""
    for op in module.walk():
        arguments = (type for block in blocks_of(op) for type in block.argument_types)
        for type in (*op.result_types, *arguments):
            if not isinstance(type, MemRefType):
                continue
            is_free = isinstance(op, memref.ReinterpretCast) and _has_dynamic_strides(type)
            if is_free or may_repeat_elements(type):
                return True
    return False


def _has_dynamic_strides(type: MemRefType) -> bool:
    layout = find_layout(type) if type.layout else None
    return layout is not None and DYNAMIC in layout.strides
