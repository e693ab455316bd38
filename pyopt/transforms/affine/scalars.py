"""Keeps values in scalars that would otherwise take a turn through memory."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pyopt.analysis.aliases import is_allocation
from pyopt.analysis.dependences import Dependences
from pyopt.analysis.touches import Conflicts, Touch, touches_in
from pyopt.dialects import affine, memref
from pyopt.ir import AffineExpr, Block, Effect, Operation, Type, Value
from pyopt.ir.affine import Symbol
from pyopt.ir.affine.expr import constant_of, split_constant
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.diagnostics import place_of
from pyopt.rewrite import Decline, NoMatch, Replacement, Rewriter, pattern
from pyopt.rewrite.apply import apply_first

Access = affine.Read | affine.Write


def replace_by_scalars(root: Operation) -> None:
    memory = _Memory(root)
    for each, kind in (forward_store, affine.Read), (drop_overwritten_store, affine.Write):
        for op in root.walk(kind):
            apply_first([each.configured(memory=memory)], op)
    for buffer in memory.bypassed:
        if buffer.owner:
            apply_first([drop_unread_buffer], buffer.owner)
    memory = _Memory(root)
    for op in root.walk(affine.Read):
        apply_first([reuse_load.configured(memory=memory)], op)


@pattern
def forward_store(load: affine.Read, rewriter: Rewriter, memory: "_Memory") -> Replacement:
    """store %x, %m[%i]; %y = load %m[%i] -> %y = %x"""
    store = memory.latest_before(load, affine.Write)
    memory.require_untouched(store, load, by_write=True)
    memory.bypassed[load.memref] = None
    return _moved(store)


@pattern
def reuse_load(load: affine.Read, rewriter: Rewriter, memory: "_Memory") -> Replacement:
    """%x = load %m[%i]; %y = load %m[%i] -> %y = %x"""
    earlier = memory.latest_before(load, affine.Read)
    memory.require_untouched(earlier, load, by_write=True)
    return earlier.result


@pattern
def drop_overwritten_store(later: affine.Write, rewriter: Rewriter, memory: "_Memory") -> None:
    """store %x, %m[%i]; store %y, %m[%i] -> store %y, %m[%i]"""
    earlier = memory.latest_before(later, affine.Write)
    if earlier.block is not later.block:
        raise NoMatch("the later store may not run")
    memory.require_untouched(earlier, later, by_write=False)
    rewriter.erase(earlier)


@pattern
def drop_unread_buffer(op: Operation, rewriter: Rewriter) -> None:
    """%m = alloc; store %x, %m[%i]; dealloc %m -> nothing"""
    if len(op.results) != 1 or op.all_effects() != Effect.ALLOCATE or not is_allocation(op.result):
        raise NoMatch("the buffer is not a new one")
    for user in op.result.users:
        is_store = isinstance(user, affine.Write) and user.value is not op.result
        if not is_store and (user.results or user.accesses() != [(Effect.FREE, op.result)]):
            raise NoMatch(f"{user.name} still uses the buffer")
    for each in (*op.result.users, op):
        rewriter.erase(each)


def _moved(op: Access) -> Value:
    return op.value if isinstance(op, affine.Write) else op.result


class _Place(NamedTuple):
    """Equal for accesses to the same elements. Each subscript is a base and an offset."""

    buffer: Value
    type: Type
    bases: tuple[AffineExpr | None, ...]
    offsets: tuple[int, ...]

    def is_beside(self, other: "_Place") -> bool:
        """Whether the two are plainly different elements."""
        are_scalars = self.type is other.type is self.buffer.ranked_type.element
        has_layout = memref.memref_type(self.buffer).layout is not None
        if self.buffer is not other.buffer or not are_scalars or has_layout:
            return False
        pairs = zip(self.bases, other.bases, self.offsets, other.offsets, strict=True)
        return any(base is twin and ours != theirs for base, twin, ours, theirs in pairs)


class _Memory:
    """The accesses of a function by place. Removing some of them keeps it true."""

    def __init__(self, root: Operation) -> None:
        self.bypassed: dict[Value, None] = {}  # the buffers of which a load has gone
        self._conflicts = Conflicts(distinct_parameters=False)  # as upstream, in this pass alone
        self._touches = cache(touches_in)
        self._symbols: dict[Value, Symbol] = {}
        accesses = [op for op in root.walk() if isinstance(op, Access)]
        self._places: dict[Operation, _Place] = {op: self._place_of(op) for op in accesses}
        self._in_block: dict[tuple[_Place, Block | None], list[Access]] = defaultdict(list)
        for op in accesses:
            self._in_block[self._places[op], op.block].append(op)

    def _place_of(self, op: Access) -> _Place:
        applied = op.subscripts.composed()
        dims, symbols = (
            [self._symbols.setdefault(value, Symbol(len(self._symbols))) for value in side]
            for side in applied[1:]
        )
        subscripts = (simplify(each.substitute(dims, symbols)) for each in applied.results)
        parts = [
            (None, known)
            if (known := constant_of(each)) is not None
            else split_constant(each, "+") or (each, 0)
            for each in subscripts
        ]
        bases, offsets = tuple(base for base, _ in parts), tuple(offset for _, offset in parts)
        return _Place(op.memref, _moved(op).type, bases, offsets)

    def latest_before(self, op: Access, kind: type[Access]) -> Access:
        """The nearest such access to the same place that runs whenever the op does, before it.

        As upstream, it looks for a store only out through affine ops.
        """
        anchor: Operation | None = op
        while anchor is not None and not anchor.is_isolated:
            alike = self._in_block.get((self._places[op], anchor.block), [])
            for other in reversed(alike):
                if isinstance(other, kind) and other.block and other.is_before(anchor):
                    return other
            anchor = anchor.parent
            if anchor and anchor.dialect != "affine" and kind is affine.Write:
                break
        raise NoMatch("no such access to the same place comes before")

    def require_untouched(self, first: Access, last: Access, by_write: bool) -> None:
        """Declines if the place may be written, or else read, between the two."""
        assert first.block
        target = Touch(last, last.memref, not by_write)
        suspects = [each for each in self._between(first, last) if each.is_write == by_write]
        if unknown := next((each.op for each in suspects if each.buffer is None), None):
            raise Decline(f"{unknown.name} at {place_of(unknown.location)} may touch any memory")
        analysis = Dependences(first.block, self._conflicts)
        if dependence := analysis.find(suspects, [target], analysis.as_written):
            raise Decline(str(dependence))

    def _between(self, first: Access, last: Access) -> Iterator[Touch]:
        """With all of the op around the last one, whose earlier iterations count too."""
        place, op = self._places[last], first.next
        while op is not None and op is not last:
            for touch in self._touches(op):
                other = self._places.get(touch.op)
                if touch.op.block and not (other and other.is_beside(place)):
                    yield touch
            op = None if op.contains(last) else op.next
