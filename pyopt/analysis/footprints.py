"""Whether different iterations of loops with the same bounds may touch the same memory."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.dependences.ordering import has_distinct_elements
from pyopt.analysis.effects import MemoryEffect, memory_effects
from pyopt.analysis.ranges import Facts
from pyopt.dialects import affine, arith, memref, scf
from pyopt.ir import AffineExpr, Operation, Value
from pyopt.ir.affine import Constant, Dim, Symbol
from pyopt.ir.interfaces import Counter
from pyopt.ir.permutations import right_aligned
from pyopt.ir.values import constant_int

Loop = scf.For | scf.Forall | scf.Parallel

_Memory = Value | Literal["shared", "any"]
"""An allocation that nothing else reaches, or all other memory, or it is not known which."""

_DEPTH = 5  # how many ops back a subscript is followed


class Footprint(NamedTuple):
    """The box of a buffer that one iteration reads or writes."""

    buffer: Value | None  # None for any memory that an unknown op could reach
    is_write: bool
    corner: tuple[AffineExpr, ...] = ()  # its dimensions are the counters; empty for anywhere
    sizes: tuple[int, ...] = ()
    is_scalar: bool = False  # whether it is that of a `memref.load` or a `memref.store`


class Footprints:
    """The footprints of the loops added so far, to be compared with those of a later loop."""

    def __init__(self, first: Loop, aliases: AliasAnalysis) -> None:
        self._aliases = aliases
        self._counters = first.counters()
        self._symbols: dict[Value, AffineExpr] = {}
        self._values: dict[AffineExpr, Value] = {}
        # By memory and direction, so that a chain of loops on their own buffers takes linear time.
        self._added: dict[tuple[_Memory, bool], dict[Footprint, Operation]] = defaultdict(dict)
        self.add(self.of(first))

    def of(self, loop: Loop) -> dict[Footprint, Operation]:
        """The loop's footprints, each with an op that has it."""
        counters = loop.induction_variables
        return {self._footprint(each, counters): each.op for each in memory_effects(loop)}

    def add(self, footprints: Mapping[Footprint, Operation]) -> None:
        for footprint, op in footprints.items():
            for memory in self._memories(footprint.buffer):
                self._added[memory, footprint.is_write][footprint] = op

    def conflicts(self, later: Footprint) -> Iterator[tuple[Footprint, Operation]]:
        """The added ones that may share memory with it, where one of the two writes."""
        if "any" in (memories := self._memories(later.buffer)):
            memories = [memory for memory, _ in self._added]
        directions = [True, False] if later.is_write else [True]
        for key in product(dict.fromkeys([*memories, "any"]), directions):
            for earlier, op in self._added.get(key, {}).items():
                if self._aliases.may_alias(earlier.buffer, later.buffer):
                    yield earlier, op

    def may_cross(self, earlier: Footprint, later: Footprint, loop: Loop) -> bool:
        """Whether they may meet in iterations whose order a fusion with that loop would change."""
        facts, pairs = Facts(), list(zip(self._counters, loop.counters(), strict=True))
        gaps = [self._gap(facts, *pair) for pair in pairs]
        if not isinstance(loop, scf.For) or loop.is_unsigned:
            gaps += [self._gap(facts, *reversed(pair)) for pair in pairs]
        if earlier.buffer is later.buffer and earlier.corner and later.corner:
            ours = self._corner(facts, earlier, self._counters)
            theirs = self._corner(facts, later, loop.counters())
            for a, m, b, n in zip(ours, earlier.sizes, theirs, later.sizes, strict=True):
                facts.assume(a + m - 1 - b, b + n - 1 - a)
        return not all(map(facts.rule_out, gaps))

    @staticmethod
    def _gap(facts: Facts, ahead: Counter, behind: Counter) -> AffineExpr:
        """An expression that is not negative if `ahead` is at a later iteration than `behind`."""
        step = constant_int(ahead.step) or 1
        return facts.expr(ahead.variable) - facts.expr(behind.variable) - max(step, 1)

    def _corner(
        self, facts: Facts, footprint: Footprint, counters: Sequence[Counter]
    ) -> list[AffineExpr]:
        def leaf_expr(leaf: AffineExpr) -> AffineExpr:
            if isinstance(leaf, Dim):
                return facts.expr(counters[leaf.position].variable)
            return facts.expr(self._values[leaf]) if leaf in self._values else leaf

        return [start.map_leaves(leaf_expr) for start in footprint.corner]

    def _memories(self, buffer: Value | None) -> list[_Memory]:
        if buffer is None:
            return ["shared"]
        if (roots := self._aliases.roots(buffer)) is None:
            return ["any"]
        is_allocation, escapes = self._aliases.is_allocation, self._aliases.escapes
        return [root if is_allocation(root) and not escapes(root) else "shared" for root in roots]

    def _footprint(self, effect: MemoryEffect, counters: Sequence[Value]) -> Footprint:
        op, buffer, is_write = effect
        if buffer is None or not (box := _box_of(op)):
            return Footprint(buffer, is_write)
        indices, sizes = box
        is_scalar = isinstance(op, memref.Load | memref.Store)
        if not has_distinct_elements(buffer, self._aliases):
            return Footprint(buffer, is_write, is_scalar=is_scalar)
        corner = tuple(self._subscript(index, counters, _DEPTH) for index in indices)
        return Footprint(buffer, is_write, corner, sizes, is_scalar)

    def _subscript(self, index: Value, counters: Sequence[Value], depth: int) -> AffineExpr:
        """A subscript stays within its buffer, so its arithmetic is taken not to wrap."""
        if index in counters:
            return Dim(counters.index(index))
        if (number := constant_int(index)) is not None:
            return Constant(number)
        op = index.owner
        if depth and isinstance(op, affine.Apply | arith.AddI | arith.SubI | arith.MulI):
            parts = [self._subscript(each, counters, depth - 1) for each in op.operands]
            if isinstance(op, affine.Apply):
                count = op.map.num_dims
                return op.map.results[0].substitute(parts[:count], parts[count:])
            if not isinstance(op, arith.MulI):
                return parts[0] + parts[1] if isinstance(op, arith.AddI) else parts[0] - parts[1]
            if any(isinstance(part, Constant) for part in parts):
                return parts[0] * parts[1]
        symbol = self._symbols.setdefault(index, Symbol(len(self._symbols)))
        self._values[symbol] = index
        return symbol


def _box_of(op: Operation) -> tuple[Sequence[Value], tuple[int, ...]] | None:
    """Where an access starts, and how many elements it spans along each dimension."""
    if isinstance(op, memref.ElementAccess):
        return op.indices, (1,) * len(op.indices)
    if op.dialect != "vector":
        return None
    from pyopt.dialects import vector  # only for a program that has loaded it already

    if not isinstance(op, vector.Transfer | vector.Load | vector.Store):
        return None
    if op.vector_type.scalable or op.vector_type.element is not op.base_type.element:
        return None
    if isinstance(op, vector.Transfer):
        return op.indices, op.chunk
    return op.indices, right_aligned(op.vector_type.shape, len(op.indices))
