"""The accesses of a function, indexed by the elements that they touch."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.dependences import Dependences
from pyopt.analysis.dependences.relations import split_offset
from pyopt.analysis.effects import MemoryEffect, memory_effects
from pyopt.dialects import affine, memref
from pyopt.ir import AffineExpr, Block, Operation, Type, Value
from pyopt.ir.affine import Symbol
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.diagnostics import name_and_place
from pyopt.rewrite import Decline, NoMatch
from pyopt.transforms.affine.nests import require_none

ReadOrWrite = affine.Read | affine.Write
_Effects = list[MemoryEffect]


def value_of(op: ReadOrWrite) -> Value:
    return op.value if isinstance(op, affine.Write) else op.result


class _Place(NamedTuple):
    """Equal for accesses to the same elements. Each subscript is a base and an offset."""

    buffer: Value | None
    type: Type | None = None  # None where the subscripts are not affine
    bases: tuple[AffineExpr, ...] = ()
    offsets: tuple[int, ...] = ()

    @property
    def family(self) -> "_Place":
        """Equal for places that are either the same or plainly apart."""
        if self.buffer is None or self.type is None:
            return self
        type = memref.memref_type(self.buffer)
        return self._replace(offsets=()) if self.type is type.element and not type.layout else self


class AccessIndex:
    """It stays valid while accesses are erased. Every list is in the order of the text."""

    def __init__(self, root: Operation) -> None:
        self._aliases = AliasAnalysis()  # as upstream, in this pass alone
        self._symbols: dict[Value, Symbol] = {}
        self._ranks = {op: rank for rank, op in enumerate(root.walk())}
        self._places = {op: self._place_of(op) for op in self._ranks if isinstance(op, ReadOrWrite)}
        self._by_place: dict[tuple[_Place, bool], _Effects] = defaultdict(list)
        self._by_family: dict[tuple[_Place, bool], _Effects] = defaultdict(list)
        self._by_block: dict[tuple[_Place, bool, Block | None], _Effects] = defaultdict(list)
        for effect in memory_effects(root):
            op = effect.op
            place = self._places[op] if isinstance(op, ReadOrWrite) else _Place(effect.buffer)
            self._by_place[place, effect.is_write].append(effect)
            self._by_family[place.family, effect.is_write].append(effect)
            self._by_block[place, effect.is_write, op.block].append(effect)

    def latest_before(self, op: ReadOrWrite, kind: type[ReadOrWrite]) -> ReadOrWrite:
        """The nearest such access to the same place that runs whenever the op does, before it.

        As upstream, it looks for a store only out through affine ops.
        """
        anchor: Operation | None = op
        while anchor is not None and not anchor.is_isolated:
            alike = self._by_block.get((self._places[op], kind is affine.Write, anchor.block), [])
            for position in reversed(range(self._position(alike, self._ranks[anchor]))):
                if isinstance(other := alike[position].op, kind) and other.block:
                    return other
                del alike[position]
            anchor = anchor.parent
            if anchor and anchor.dialect != "affine" and kind is affine.Write:
                break
        raise NoMatch("no such access to the same place comes before")

    def require_untouched(self, first: ReadOrWrite, last: ReadOrWrite, by_write: bool) -> None:
        """Declines if the place may be written, or else read, between the two."""
        assert first.block
        suspects = [each for each in self._between(first, last, by_write) if each.op.block]
        if unknown := next((each.op for each in suspects if each.buffer is None), None):
            raise Decline(f"{name_and_place(unknown)} may touch any memory")
        analysis = Dependences(first.block, self._aliases)
        sink = MemoryEffect(last, last.memref, not by_write)
        require_none(analysis.find(suspects, [sink], analysis.as_written))

    def _between(
        self, first: ReadOrWrite, last: ReadOrWrite, is_write: bool
    ) -> Iterator[MemoryEffect]:
        """What may touch the place in between. If a loop holds `last`, all of that loop may."""
        around = first.block and first.block.ancestor_of(last)
        assert around
        start, place = self._ranks[first] + 1, self._places[last]
        end = self._ranks[last] if around is last else self._ranks[around.walk()[-1]] + 1
        own = place.family
        for (family, writes), effects in self._by_family.items():
            may_share = family.buffer is None or self._aliases.may_alias(family.buffer, own.buffer)
            if writes == is_write and may_share:
                effects = self._by_place[place, writes] if family == own else effects
                yield from effects[self._position(effects, start) : self._position(effects, end)]

    def _position(self, effects: _Effects, rank: int) -> int:
        return bisect_left(effects, rank, key=lambda effect: self._ranks[effect.op])

    def _place_of(self, op: ReadOrWrite) -> _Place:
        applied = op.subscripts.composed()
        dims, symbols = (
            [self._symbols.setdefault(value, Symbol(len(self._symbols))) for value in side]
            for side in applied[1:]
        )
        parts = [split_offset(simplify(each.substitute(dims, symbols))) for each in applied.results]
        bases, offsets = tuple(base for base, _ in parts), tuple(offset for _, offset in parts)
        return _Place(op.memref, value_of(op).type, bases, offsets)
