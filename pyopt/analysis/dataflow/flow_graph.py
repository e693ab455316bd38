"""Branches, regions, calls and returns all do one thing: they forward operands to other values."""

from collections import defaultdict
from collections.abc import Sequence

from pyopt.analysis.symbols import CallGraph
from pyopt.ir import Operation, Value
from pyopt.ir.blocks import blocks_of
from pyopt.ir.interfaces import BranchLike, CallableLike, Flow, RegionBranch


class FlowGraph:
    """Every `Flow` within `root`: between blocks, among regions, and into and out of calls."""

    def __init__(self, root: Operation) -> None:
        self._leaving: dict[Operation, list[Flow]] = defaultdict(list)
        self.inputs: set[Value] = set()  # the values that come from these flows alone
        self.closed: set[Operation] = set()  # the ops whose regions only these flows enter
        calls, exposed = CallGraph(root), set[Value]()
        for op in root.walk():
            if isinstance(op, BranchLike):
                self._add(*op.flows())
            elif isinstance(op, RegionBranch) and _has_known_terminators(op):
                self._add_regions(op)
            elif isinstance(op, CallableLike) and op.callable_region:
                self._add_calls(op, calls)
                if op not in self.closed:
                    exposed.update(op.callable_region.entry.arguments)
            else:
                exposed.update(each for block in op.successors for each in block.arguments)
        self.inputs -= exposed

    def leaving(self, op: Operation) -> Sequence[Flow]:
        return self._leaving.get(op, ())

    def _add(self, *flows: Flow) -> None:
        for flow in flows:
            self._leaving[flow.source].append(flow)
            self.inputs.update(flow.inputs)

    def _add_regions(self, op: RegionBranch) -> None:
        """A region to which no flow leads is entered from the op, without values."""
        self.closed.add(op)
        flows = op.flows()
        self._add(*flows)
        entered = {flow.block for flow in flows}
        for region in op.regions:
            if region.blocks and region.entry not in entered:
                self._add(Flow(op, len(op.operands), region, ()))

    def _add_calls(self, callee: CallableLike, graph: CallGraph) -> None:
        assert callee.callable_region
        entry, is_understood = callee.callable_region.entry, _has_known_terminators(callee)
        returns = callee.returns() if is_understood else []
        if is_understood and not graph.has_unknown_callers(callee):
            self.closed.add(callee)
            self.inputs.update(entry.arguments)
        for call in graph.calls[callee]:
            first_argument = len(call.operands) - len(call.call_arguments)
            self._add(Flow(call, first_argument, entry, entry.arguments))
            for end in returns:
                self._add(Flow(end, 0, None, call.results))


def _has_known_terminators(op: Operation) -> bool:
    ends = (block.terminator for block in blocks_of(op))
    return all(end.is_registered or end.successors for end in ends)
