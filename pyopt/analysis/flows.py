"""Which values may become which others, through branches, regions, views and selects."""

from collections import defaultdict
from collections.abc import Iterator

from pyopt.analysis.effects import is_allocation, is_buffer
from pyopt.ir import BlockArgument, Operation, Value
from pyopt.ir.interfaces import BranchLike, RegionBranch, ViewLike


def sources_of(value: Value) -> list[Value] | None:
    """The operands that branches and regions forward to it; None if it may be something else."""
    if isinstance(value, BlockArgument) and value.block.use_set:
        branches = [(op, edge) for op, edge in value.block.use_set if isinstance(op, BranchLike)]
        if len(branches) < len(value.block.use_set):
            return None
        return [branch.edges[edge].operands[value.index] for branch, edge in branches]
    holder = value.block.parent if isinstance(value, BlockArgument) else value.owner
    if not isinstance(holder, RegionBranch):
        return None
    flows = [flow for flow in holder.flows() if value in flow.inputs]
    return [flow.operands[flow.inputs.index(value)] for flow in flows] or None


def view_base(buffer: Value) -> Value:
    while view := buffer.defined_by(ViewLike):
        buffer = view.view_source
    return buffer


class BufferFlow:
    """The graph in which a buffer leads to the values that may refer to its memory.

    Each op is looked at once, when a question first reaches it.
    """

    def __init__(self) -> None:
        self._sources: dict[Value, list[Value]] = defaultdict(list)
        self._targets: dict[Value, list[Value]] = defaultdict(list)
        self._seen: set[Operation] = set()

    def sources(self, buffer: Value) -> list[Value]:
        if isinstance(buffer, BlockArgument):
            for op in (buffer.block.parent, *(branch for branch, _ in buffer.block.use_set)):
                self._add(op)
        self._add(buffer.owner)
        return self._sources[buffer]

    def targets(self, buffer: Value) -> list[Value]:
        self._add(buffer.owner)  # one result of a call may lead to another
        for user, _ in buffer.use_set:
            self._add(user.parent if user.is_terminator and not user.successors else user)
        return self._targets[buffer]

    def is_root(self, buffer: Value) -> bool:
        """Whether it may be other memory than that of its sources."""
        if not self.sources(buffer):
            return True
        if isinstance(buffer, BlockArgument):
            return not all(isinstance(op, BranchLike) for op, _ in buffer.block.use_set)
        op = buffer.owner
        # An op without effects, such as a select, can only give what it was given.
        return bool(
            op and not isinstance(op, RegionBranch | ViewLike) and (op.own_effects() or op.regions)
        )

    def edges(self, op: Operation) -> Iterator[tuple[Value, Value]]:
        """Each value that the op passes on, and what it becomes."""
        if isinstance(op, BranchLike | RegionBranch):
            for flow in op.flows():
                yield from zip(flow.operands, flow.inputs, strict=True)
        elif isinstance(op, ViewLike):
            yield from ((op.view_source, result) for result in op.results)
        else:
            results = [each for each in op.results if is_buffer(each) and not is_allocation(each)]
            yield from ((operand, result) for result in results for operand in op.operands)

    def _add(self, op: Operation | None) -> None:
        if op and op not in self._seen:
            self._seen.add(op)
            for source, target in self.edges(op):
                if is_buffer(source) and is_buffer(target):
                    self._sources[target].append(source)
                    self._targets[source].append(target)
