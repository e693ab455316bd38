"""Chooses where in a later nest to fuse one: as deep as is sound, and costs little work."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from pyopt.analysis.dependences import Dependences, Slice
from pyopt.analysis.effects import MemoryEffect
from pyopt.analysis.loops import perfect_nest
from pyopt.dialects import affine
from pyopt.dialects.affine.counters import trip_count
from pyopt.ir import Effect, Operation
from pyopt.ir.blocks import children_of
from pyopt.ir.diagnostics import name_and_place
from pyopt.rewrite import Decline, NoMatch
from pyopt.transforms.affine.nest_effects import Dependents, NestEffects
from pyopt.transforms.affine.nests import require_none
from pyopt.transforms.affine.temporaries import is_temporary

_UNKNOWN_TRIP_COUNT = 1000  # what the cost model takes it to be


class FusionOptions(NamedTuple):
    mode: Literal["greedy", "producer", "sibling"] = "greedy"
    tolerance: float = 0.3  # how much more work recomputing may bring, as a fraction


class FusionPair:
    """A source and a target, and the ways to put the first inside the second."""

    def __init__(
        self,
        analysis: Dependences,
        nests: NestEffects,
        source: affine.For,
        target: affine.For,
        options: FusionOptions,
    ) -> None:
        self.analysis = analysis
        self.band = perfect_nest(source)
        self.target = target
        self.options = options
        self.moved, self.others = nests.effects[source], nests.effects[target]

    def best_slice(self, held_back: Sequence[Operation]) -> Slice:
        """The sound slice that leaves the fewest loops. Declines if there is none."""
        if not (links := self._shared_accesses()):
            raise NoMatch(f"the nests share no buffer in the way that '{self.options.mode}' asks")
        if any(loop.results for loop in self.band):
            raise Decline("the loop carries values")
        for op in held_back:
            if Dependents(op, self.analysis.aliases).must_precede(self.target):
                raise Decline(f"{name_and_place(op)} must run between the nests")
        refusal = Decline("no counter of the nest follows from those of the later one")
        for candidate in sorted(self._candidates(links), key=lambda each: -len(each.fixed)):
            try:
                self._require_sound(candidate)
            except Decline as decline:
                refusal = decline
            else:
                return candidate
        raise refusal

    def _shared_accesses(self) -> list[tuple[MemoryEffect, MemoryEffect]]:
        """Pairs of accesses to one buffer: those that pass a value first, each shape just once."""
        found: dict[object, tuple[MemoryEffect, MemoryEffect]] = {}
        for ours, theirs in product(self.moved, self.others):
            a, b = ours.op, theirs.op
            if not isinstance(a, affine.AffineAccess) or not isinstance(b, affine.AffineAccess):
                continue
            is_wanted = self.options.mode != ("sibling" if ours.is_write else "producer")
            if is_wanted and a.memref is b.memref:
                found.setdefault((a.subscripts, b.subscripts, ours.is_write), (ours, theirs))
        return sorted(found.values(), key=lambda link: (not link[0].is_write, link[1].is_write))

    def _candidates(self, links: Sequence[tuple[MemoryEffect, MemoryEffect]]) -> Iterator[Slice]:
        seen = set()
        for ours, theirs in links:
            for host in reversed(self.analysis.path_to(theirs.op)):
                if isinstance(host, affine.For):
                    found = Slice.meeting(self.analysis, self.band, host, ours, theirs)
                    if found.fixed and (key := (host, *found.fixed.items())) not in seen:
                        seen.add(key)
                        yield found

    def _require_sound(self, candidate: Slice) -> None:
        if not candidate.is_within_band():
            raise Decline("the later nest may have iterations that this one lacks")
        runs_all, runs_once = candidate.runs_all(), candidate.runs_none_twice()
        if not (runs_all and runs_once):
            self._require_only_feeds_target()
            require_none(candidate.dependence_across_slices(self.moved, self.others))
        if runs_once:
            require_none(candidate.reversed_dependence(self.moved, self.others))
        else:
            self._require_repeatable(candidate)

    def _require_only_feeds_target(self) -> None:
        """If nothing else sees what the source writes, only what the target reads matters."""
        source = self.band[0]
        written = {effect.buffer for effect in self.moved if effect.is_write}
        if source.all_effects() & Effect.ABORT or not all(
            buffer and is_temporary(buffer, source, self.target) for buffer in written
        ):
            raise Decline(
                "the nests have different iterations, and others may see what this one writes"
            )

    def _require_repeatable(self, candidate: Slice) -> None:
        may_conflict = self.analysis.aliases.may_conflict
        reads = [effect for effect in self.moved if not effect.is_write]
        later_writes = [effect for effect in self.others if effect.is_write]
        pairs = [*product(reads, self.moved), *product(self.moved, later_writes)]
        if any(may_conflict(first, second) for first, second in pairs):
            raise Decline("iterations would run again, after their inputs have changed")
        before = _work(self.band[0]) + _work(self.target)
        runs = math.prod(_trips(op) for op in self.analysis.path_to(candidate.host))
        fixed = math.prod(
            _trips(loop) for loop in self.band if loop.induction_variable in candidate.fixed
        )
        extra = _work(self.band[0]) * (runs / max(1, fixed) - 1) / max(1, before)
        if extra > self.options.tolerance:
            raise Decline(f"recomputing would be {extra:.0%} more work; see compute-tolerance")


def _trips(op: Operation) -> int:
    count = trip_count(op) if isinstance(op, affine.For) else 1
    return _UNKNOWN_TRIP_COUNT if count is None else count


def _work(op: Operation) -> int:
    """How many ops run. Stores are free, since those of a temporary go once it is fused."""
    if inner := children_of(op):
        return _trips(op) * sum(map(_work, inner))
    return 0 if op.is_terminator or isinstance(op, affine.Write) else 1
