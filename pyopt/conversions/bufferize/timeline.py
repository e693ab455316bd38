"""When ops run, relative to each other."""

from collections.abc import Iterator, Sequence

from pyopt.analysis.graphs import reachable
from pyopt.ir import Block, Operation, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.interfaces import LoopLike, RegionBranch
from pyopt.ir.values import constant_int


class Timeline:
    """Numbers ops in post-order, so that an op's time is the one at which it ends."""

    def __init__(self, ops: Sequence[Operation]) -> None:
        self.time = {op: time for time, op in enumerate(ops)}
        self._start: dict[Operation, int] = {}  # the time of the first op inside
        for op, time in self.time.items():
            start = self._start.setdefault(op, time)
            if parent := op.parent:
                self._start.setdefault(parent, start)
        self._dominance = Dominance()

    def defined_at(self, value: Value) -> int:
        if value.owner:
            return self.time[value.owner]
        return self._start[value.block.first] if value.block and value.block.first else 0

    def exposure(self, reader: Operation, definitions: Sequence[Value]) -> list[range]:
        """The times of all ops that may run between one of the definitions and the reader."""
        first, last = min(map(self.defined_at, definitions)), self.time[reader]
        for definition in definitions:
            for op, block, parent in _enclosing_up_to(reader, definition):
                if _has_branches(block) and block is not definition.block:
                    first, last = min(first, self._start[parent]), max(last, self.time[parent])
                elif op is not reader and _repeats(op):
                    last = max(last, self.time[op])
        around = (self.time.get(op, 0) for op in _ancestors(reader) if op.operands)
        return [range(first, last + 1), *(range(time, time + 1) for time in around if time > last)]

    def is_before(self, first: Operation, second: Operation) -> bool:
        """Whether, in one round of the loops around both, `first` is over when `second` starts."""
        a, b = _siblings(first, second)
        if not (a.block and b.block and a.block.region and a.block.region is b.block.region):
            return False
        if a.block is not b.block:
            return self._dominance.tree(a.block.region).dominates(a.block, b.block)
        return self.time[a] < self.time[b]

    def are_exclusive(self, first: Operation, second: Operation) -> bool:
        """Whether they are in two regions of an op that runs only one."""
        a, b = _siblings(first, second)
        if not (a.block and b.block and isinstance(parent := a.parent, RegionBranch)):
            return False
        is_choice = all(flow.source is parent or flow.target is None for flow in parent.flows())
        return is_choice and a.block.region is not b.block.region

    def may_follow(self, op: Operation, definition: Value) -> bool:
        """Whether the op may run once the value has been defined, and before it is again."""
        if owner := definition.owner:
            return not (self.is_before(op, owner) or (owner is not op and owner.contains(op)))
        return self._dominance.is_available(definition, op)

    def may_alternate(self, reader: Operation, writer: Operation, definition: Value) -> bool:
        """Whether both are in a loop that the definition is not in. Their order is then moot."""
        for op, block, _ in _enclosing_up_to(reader, definition):
            if op is not reader and _repeats(op) and op.contains(writer):
                return True
            if _has_branches(block):
                around = (each.block for each in (writer, *_ancestors(writer)) if each.block)
                other = next((each for each in around if each.region is block.region), None)
                avoided = definition.block
                if other and _reaches(block, other, avoided) and _reaches(other, block, avoided):
                    return True
        return False


def parallel_loop_around(block: Block | None) -> Operation | None:
    """The nearest loop whose iterations may run at once."""
    op = block.parent if block else None
    while op and not (isinstance(op, LoopLike) and op.is_parallel and _repeats(op)):
        op = op.parent
    return op


def _repeats(op: Operation) -> bool:
    if not isinstance(op, LoopLike):
        return False
    if not op.is_parallel:
        return True
    for _, *bounds in op.counters():
        lower, upper, step = (None if each is None else constant_int(each) for each in bounds)
        if lower is None or upper is None or step is None or lower + step < upper:
            return True
    return False


def _ancestors(op: Operation) -> Iterator[Operation]:
    while parent := op.parent:
        yield (op := parent)


def _enclosing_up_to(op: Operation, value: Value) -> Iterator[tuple[Operation, Block, Operation]]:
    """The op and those around it, up to the value's region, each with its block and parent."""
    home = value.block.region if value.block else None
    while (block := op.block) and (parent := block.parent):
        yield op, block, parent
        if block.region is home:
            return
        op = parent


def _siblings(first: Operation, second: Operation) -> tuple[Operation, Operation]:
    """The ops around the two that have the same parent. If one holds the other, that one twice."""
    if first.block is second.block:
        return first, second
    a, b = [first, *_ancestors(first)], [second, *_ancestors(second)]
    while len(a) > 1 and len(b) > 1 and a[-1] is b[-1]:
        del a[-1], b[-1]
    return a[-1], b[-1]


def _has_branches(block: Block) -> bool:
    return bool(block.region and len(block.region.blocks) > 1)


def _reaches(start: Block, goal: Block, avoided: Block | None) -> bool:
    found = reachable(start.successors, lambda each: () if each is avoided else each.successors)
    return goal is not avoided and goal in found
