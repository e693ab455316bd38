"""Moves a loop nest into a later one that touches the same elements."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.dependences import Dependences, Slice
from pyopt.analysis.effects import MemoryEffect, memory_effects
from pyopt.analysis.loops import perfect_nest
from pyopt.dialects import affine
from pyopt.dialects.affine.counters import trip_count
from pyopt.ir import Block, Effect, Operation, Value
from pyopt.ir.blocks import blocks_of, children_of
from pyopt.ir.diagnostics import name_and_place
from pyopt.rewrite import Decline, NoMatch, Rewriter, pattern
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.nests import dissolve, emit_apply, require_none
from pyopt.transforms.affine.temporaries import is_temporary

_UNKNOWN_TRIP_COUNT = 1000  # what the cost model takes it to be


class FusionOptions(NamedTuple):
    mode: Literal["greedy", "producer", "sibling"] = "greedy"
    tolerance: float = 0.3  # how much more work recomputing may bring, as a fraction


def fuse_nests(root: Operation, options: FusionOptions) -> list[affine.For]:
    """Outer loops first, and in each block the last first. Gives the loops that took in others."""
    hosts: list[affine.For] = []
    aliases = AliasAnalysis(presumes_apart=True)

    def visit(block: Block) -> None:
        if len(_loops_in(block)) > 1:
            fusing = fuse_into_later_nest.configured(
                options=options, nests=NestEffects(block, aliases), hosts=hosts
            )
            changed = True
            while changed:
                fused = [apply_first([fusing], loop) for loop in reversed(_loops_in(block))]
                changed = any(fused)
        for inner in (inner for op in block for inner in blocks_of(op)):
            visit(inner)

    for block in blocks_of(root):
        visit(block)
    return hosts


def _loops_in(block: Block) -> list[affine.For]:
    return [op for op in block if isinstance(op, affine.For)]


class NestEffects:
    """What the loops of a block access. A fusion updates it, without a walk of the grown nest."""

    def __init__(self, block: Block, aliases: AliasAnalysis) -> None:
        self.aliases = aliases
        self.effects = {loop: _distinct(memory_effects(loop)) for loop in _loops_in(block)}
        self._last_loop = {each: loop for loop in self.effects for each in self._buffers(loop)}

    def targets(self, source: affine.For) -> Iterator[tuple[affine.For, list[Operation]]]:
        """The later loops that share a buffer with it, each with the ops between that need it."""
        shared = self._buffers(source)
        ends = {self._last_loop[buffer] for buffer in shared} - {source}
        dependents, op = _Dependents(source, self.aliases), source.next
        while op is not None and ends:
            if isinstance(op, affine.For) and shared & self._buffers(op):
                ends.discard(op)
                yield op, dependents.ops[1:]
            dependents.add_if_dependent(op)
            op = op.next

    def merge(self, source: affine.For, target: affine.For, held_back: list[Operation]) -> None:
        self.effects[target] = _distinct([*self.effects.pop(source), *self.effects[target]])
        for loop in (target, *(op for op in held_back if isinstance(op, affine.For))):
            for buffer in self._buffers(loop):
                if (last := self._last_loop[buffer]) is source or last.is_before(loop):
                    self._last_loop[buffer] = loop

    def _buffers(self, loop: affine.For) -> set[Value]:
        ops = (effect.op for effect in self.effects[loop])
        return {op.memref for op in ops if isinstance(op, affine.AffineAccess)}


def _distinct(effects: list[MemoryEffect]) -> list[MemoryEffect]:
    """Of equal accesses in a block, the first and the last stand for those between them."""
    alike: dict[object, list[MemoryEffect]] = defaultdict(list)
    for effect in effects:
        op = effect.op
        place = op.subscripts if isinstance(op, affine.Load | affine.Store) else op
        alike[effect.buffer, effect.is_write, op.block, place].append(effect)
    kept = {effect for each in alike.values() for effect in (each[0], each[-1])}
    return [effect for effect in effects if effect in kept]


@pattern
def fuse_into_later_nest(
    source: affine.For,
    rewriter: Rewriter,
    options: FusionOptions,
    nests: NestEffects,
    hosts: list[affine.For],
) -> None:
    """for %i {store %t[%i]}; for %j {load %t[%j]} -> for %j {store %t[%j]; load %t[%j]}"""
    assert source.block
    refusal: Decline = NoMatch("no later loop touches the same buffer")
    analysis = Dependences(source.block, nests.aliases)
    for target, held_back in nests.targets(source):
        try:
            chosen = _FusionPair(analysis, nests, source, target, options).best_slice(held_back)
        except Decline as decline:
            refusal = decline if isinstance(refusal, NoMatch) else refusal
            continue
        after = rewriter.after(target)
        for op in held_back:
            after.move(op)
        _move_slice(chosen, rewriter)
        nests.merge(source, target, held_back)
        hosts.append(chosen.host)
        return
    raise refusal


class _Dependents:
    """An op, and later ones that must stay after it."""

    def __init__(self, first: Operation, aliases: AliasAnalysis) -> None:
        self.aliases = aliases
        self.ops: list[Operation] = []
        self._results: set[Value] = set()
        self._effects: dict[tuple[Value | None, bool], MemoryEffect] = {}
        self._may_abort = False
        self.add(first)

    def add(self, op: Operation) -> None:
        self.ops.append(op)
        self._results.update(op.results)
        self._effects.update({effect[1:]: effect for effect in memory_effects(op)})
        self._may_abort |= bool(op.all_effects() & Effect.ABORT)

    def must_precede(self, op: Operation) -> bool:
        if any(value in self._results for inner in op.walk() for value in inner.operands):
            return True
        if self._may_abort and not op.is_speculatable():
            return True
        pairs = product(self._effects.values(), memory_effects(op))
        return any(self.aliases.may_conflict(ours, theirs) for ours, theirs in pairs)

    def add_if_dependent(self, op: Operation) -> None:
        if self.must_precede(op):
            self.add(op)


class _FusionPair:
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
            if _Dependents(op, self.analysis.aliases).must_precede(self.target):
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


def _move_slice(chosen: Slice, rewriter: Rewriter) -> None:
    inside = rewriter.at_start(chosen.host.body)
    for counter, formula in chosen.fixed.items():
        if counter.is_used:
            known = formula.as_mixed()
            value = known if isinstance(known, Value) else emit_apply(inside, formula)
            rewriter.replace_uses(counter, value)
    inside.move(chosen.band[0])
    for loop in chosen.band:
        if loop.induction_variable in chosen.fixed:
            dissolve(loop, rewriter)
