"""Branches, regions, calls and returns all do one thing: they turn operands into other values."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.symbols import CallGraph
from pyopt.ir import Block, Operation, Value
from pyopt.ir.blocks import blocks_of
from pyopt.ir.interfaces import BranchLike, CallableLike, RegionBranch


class Passage(NamedTuple):
    """An op's operands from position `start` on become `inputs`, as control goes to `target`."""

    start: int
    inputs: Sequence[Value]
    target: Block | None  # None where the inputs are results


class Passages:
    """All of those within `root`."""

    def __init__(self, root: Operation) -> None:
        self._leaving: dict[Operation, list[Passage]] = defaultdict(list)
        self.inputs: set[Value] = set()  # the values that come by passages, and in no other way
        self.closed: set[Operation] = set()  # the ops whose regions are entered by passages alone
        calls, exposed = CallGraph(root), set[Value]()
        for op in root.walk():
            if isinstance(op, BranchLike):
                self._add_branch(op)
            elif isinstance(op, RegionBranch) and _has_known_terminators(op):
                self._add_flows(op)
            elif isinstance(op, CallableLike) and op.callable_region:
                self._add_calls(op, calls)
                if op not in self.closed:
                    exposed.update(op.callable_region.entry.arguments)
            else:
                exposed.update(each for block in op.successors for each in block.arguments)
        self.inputs -= exposed

    def leaving(self, op: Operation) -> Sequence[Passage]:
        return self._leaving.get(op, ())

    def _add(self, op: Operation, start: int, inputs: Sequence[Value], to: Block | None) -> None:
        self._leaving[op].append(Passage(start, inputs, to))
        self.inputs.update(inputs)

    def _add_branch(self, op: BranchLike) -> None:
        start = len(op.selectors)
        for target in op.successors:
            self._add(op, start, target.arguments, target)
            start += len(target.arguments)

    def _add_flows(self, op: RegionBranch) -> None:
        """A region to which no flow leads is entered from the op, without values."""
        self.closed.add(op)
        flows = op.flows()
        for source, start, target, inputs in flows:
            self._add(source, start, inputs, target.entry if target else None)
        targets = {flow.target for flow in flows}
        for region in op.regions:
            if region.blocks and region not in targets:
                self._add(op, len(op.operands), (), region.entry)

    def _add_calls(self, callee: CallableLike, graph: CallGraph) -> None:
        assert callee.callable_region
        entry, returns = callee.callable_region.entry, callee.returns()
        if not graph.has_unknown_callers(callee) and _has_known_terminators(callee):
            self.closed.add(callee)
            self.inputs.update(entry.arguments)
        for call in graph.calls[callee]:
            self._add(call, len(call.operands) - len(call.call_arguments), entry.arguments, entry)
            for end in returns if _has_known_terminators(callee) else ():
                self._add(end, 0, call.results, None)


def _has_known_terminators(op: Operation) -> bool:
    ends = (block.terminator for block in blocks_of(op))
    return all(end.is_registered or end.successors for end in ends)
