"""Analyses whose facts go from operands to results, and through branches, regions and calls."""

from collections.abc import Sequence

from pyopt.analysis.dataflow.flow_graph import FlowGraph
from pyopt.analysis.dataflow.solver import Fact, Solver
from pyopt.ir import Attribute, Block, Operation, Value
from pyopt.ir.interfaces.control import destinations


class ForwardAnalysis(Solver[Fact]):
    """Define `unknown` and `transfer`. Then `analysis[value]` is what holds of a value in `root`.

    That is None for a value that is never computed. Code is presumed unreachable until shown not
    to be, so what only dead branches pass on does no harm.
    """

    unknown: Fact  # what holds of any value

    def __init__(self, root: Operation) -> None:
        super().__init__()
        self._flows = FlowGraph(root)
        self.reachable: set[Block] = set()
        self._enter_regions(root)
        self.solve()

    def transfer(self, op: Operation, operands: Sequence[Fact]) -> Sequence[Fact] | None:
        """The facts of the op's results, from those of its operands. None if nothing is known."""
        raise NotImplementedError

    def join(self, first: Fact, second: Fact) -> Fact:
        return self.unknown

    def constant(self, value: Value) -> Attribute | None:
        """What the value is known to be, for deciding branches."""
        return value.constant

    def visit(self, op: Operation) -> None:
        operands = [fact for value in op.operands if (fact := self[value]) is not None]
        if len(operands) < len(op.operands):
            return
        self._follow_flows(op, operands)
        if op not in self._flows.closed:
            self._enter_regions(op)
        if computed := [each for each in op.results if each not in self._flows.inputs]:
            facts = self.transfer(op, operands)
            for result in computed:
                self.merge(result, self.unknown if facts is None else facts[result.index])

    def _follow_flows(self, op: Operation, operands: Sequence[Fact]) -> None:
        if not (flows := self._flows.leaving(op)):
            for block in op.successors:
                self._reach(block)
            return
        decide = destinations.of(type(op))
        taken = decide(op, list(map(self.constant, op.operands))) if decide else None
        for flow in flows:
            if taken is None or flow.block in taken:
                if flow.block:
                    self._reach(flow.block)
                for position, input in enumerate(flow.inputs, flow.start):
                    self.merge(input, operands[position])

    def _enter_regions(self, op: Operation) -> None:
        for region in op.regions:
            if region.blocks:
                self._reach(region.entry)

    def _reach(self, block: Block) -> None:
        if block not in self.reachable:
            self.reachable.add(block)
            for argument in block.arguments:
                if argument not in self._flows.inputs:
                    self.merge(argument, self.unknown)
            self.schedule(block)
