"""Decides, one operand after another, which may work in place.

The choice is greedy: an operand does unless that conflicts with the choices made so far.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from pyopt.conversions.bufferize.alias_sets import AliasSet, Read, Write
from pyopt.conversions.bufferize.conflicts import Conflict, ConflictFinder, ReadOnly
from pyopt.conversions.bufferize.facts import Facts
from pyopt.conversions.bufferize.model import (
    Alias,
    operand_of,
    tensor_uses,
    tensors_defined_by,
)
from pyopt.conversions.bufferize.program import has_tensors
from pyopt.conversions.bufferize.reasons import unavoidable
from pyopt.conversions.bufferize.timeline import Timeline
from pyopt.dialects import func
from pyopt.ir import Operation, Value
from pyopt.ir.values import Use


class Analysis:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.options = facts.program.options
        self.conflicts: dict[Use, Conflict] = {}  # the operands that cannot work in place
        self._timeline = Timeline(facts.ops)
        self._finder = ConflictFinder(facts, self._timeline)
        self._sets: dict[Value, AliasSet] = {}
        self._origins: dict[Value, Value] = {}

        for use, access in facts.accesses.items():
            if len(access.aliases) > 1 and facts.program.model(use[0]):
                # They share a buffer even if that turns out to be a copy of the operand's.
                self._join(dict.fromkeys(self.aliases(alias.value) for alias in access.aliases))
        for use, access in facts.accesses.items():
            if access.is_pinned and (conflict := self._try_in_place(use)):
                raise unavoidable(use, conflict)
        for op in self._in_order():
            for use in tensor_uses(op):
                if not facts.accesses[use].is_pinned and (conflict := self._try_in_place(use)):
                    self.conflicts[use] = conflict
        for op in facts.ops:
            for result in op.results:
                if origin := self._find_origin(result):
                    self._origins[result] = origin

    def aliases(self, value: Value) -> AliasSet:
        """The values that may share its buffer."""
        if value not in self._sets:
            self._sets[value] = alone = AliasSet(value)
            if not self.facts.is_writable(value):
                alone.read_only.append(value)
            definitions = self.facts.definitions(value)
            for use in value.use_set:
                if use in self.facts.accesses and self.facts.needs_contents(use):
                    exposure = self._timeline.exposure(use[0], definitions) if definitions else ()
                    alone.add_read(Read(use, exposure))
        return self._sets[value]

    def are_equivalent(self, first: Value, second: Value) -> bool:
        """Whether the two are certain to have the very same buffer."""
        return self._origins.get(first, first) is self._origins.get(second, second)

    def _try_in_place(self, use: Use) -> Conflict | None:
        access = self.facts.accesses[use]
        values = (operand_of(use), *(alias.value for alias in access.aliases))
        sets = list(dict.fromkeys(map(self.aliases, values)))
        if access.writes:
            sets.append(own := AliasSet())
            own.add_write(Write(use, self._timeline.time[use[0]]))
            own.race = self._finder.race(use) if self.options.check_parallel_regions else None
        if conflict := self._conflict_among(sets):
            return conflict
        self._join(sets)
        return None

    def _join(self, sets: Iterable[AliasSet]) -> None:
        largest, *others = sorted(sets, key=len, reverse=True)
        for other in others:
            largest.absorb(other)
            self._sets.update(dict.fromkeys(other.values, largest))

    def _conflict_among(self, sets: Sequence[AliasSet]) -> Conflict | None:
        if not (writes := [each.writes[0].use for each in sets if each.writes]):
            return None
        if read_only := [value for each in sets for value in each.read_only]:
            return ReadOnly(writes[-1], read_only)
        if (races := [each.race for each in sets if each.race]) and any(s.reads for s in sets):
            return races[0]
        for smaller, larger in combinations(sorted(sets, key=len), 2):
            for read, write in larger.encounters(smaller):
                if conflict := self._finder.overwrite(read, write):
                    return conflict
        return None

    def _find_origin(self, result: Value) -> Value | None:
        """The earliest value that is certain to have the same buffer."""
        origins: set[Value | None] = set()
        for use, alias in self.facts.sources.get(result, ()):
            source = operand_of(use)
            is_whole = use not in self.conflicts and self.is_whole(alias)
            origin = self._origins.get(source, source) if is_whole else None
            if origin and alias.is_certain:
                return origin
            origins.add(origin)
        return origins.pop() if len(origins) == 1 else None

    def is_whole(self, alias: Alias) -> bool:
        return alias.is_whole and all(self.are_equivalent(*pair) for pair in alias.provided)

    def _in_order(self) -> Iterable[Operation]:
        """The order of the analysis: in a conflict, the op that comes later gets the copy."""
        ops = self.facts.ops
        if self.options.analysis_heuristic == "fuzzer":
            return _shuffled(filter(_has_tensors, ops), self.options.analysis_fuzzer_seed)
        if self.options.analysis_heuristic == "top-down":
            return ops
        if self.options.analysis_heuristic == "bottom-up":
            return reversed(ops)
        order: dict[Operation, None] = {}
        for terminator in (op for op in ops if op.is_terminator and not op.successors):
            order[terminator] = None
            pending = [operand_of(use) for use in tensor_uses(terminator)]
            while pending:
                value = pending.pop()
                if (op := value.owner) and op not in order:
                    order[op] = None
                    if terminator.parent and terminator.parent.contains(op):
                        pending += (operand_of(use) for use, _ in self.facts.sources.get(value, ()))
        return order | dict.fromkeys(reversed(ops))


def _has_tensors(op: Operation) -> bool:
    if isinstance(op, func.Func):
        return has_tensors(op.function_type)
    return bool(tensor_uses(op) or tensors_defined_by(op))


def _shuffled(ops: Iterable[Operation], seed: int) -> list[Operation]:
    """As by mlir-opt, whose Mersenne Twister starts from another state than Python's would."""
    state = [seed % 2**32]
    for position in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + position) % 2**32)
    random, order = Random(), list(ops)
    random.setstate((Random.VERSION, (*state, len(state)), None))
    for first in range(len(order) - 1):
        other = first + random.getrandbits(32) % (len(order) - first)
        order[first], order[other] = order[other], order[first]
    return order
