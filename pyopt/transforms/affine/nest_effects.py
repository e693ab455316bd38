"""What the loop nests of a block access, and which ops must stay after one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.effects import MemoryEffect, memory_effects
from pyopt.dialects import affine
from pyopt.ir import Block, Effect, Operation, Value


def loops_in(block: Block) -> list[affine.For]:
    return [op for op in block if isinstance(op, affine.For)]


class NestEffects:
    """What the loops of a block access. A fusion updates it, without a walk of the grown nest."""

    def __init__(self, block: Block, aliases: AliasAnalysis) -> None:
        self.aliases = aliases
        self.effects = {loop: _distinct(memory_effects(loop)) for loop in loops_in(block)}
        self._last_loop = {each: loop for loop in self.effects for each in self._buffers(loop)}

    def targets(self, source: affine.For) -> Iterator[tuple[affine.For, list[Operation]]]:
        """The later loops that share a buffer with it, each with the ops between that need it."""
        shared = self._buffers(source)
        ends = {self._last_loop[buffer] for buffer in shared} - {source}
        dependents, op = Dependents(source, self.aliases), source.next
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


class Dependents:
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
