"""Terminators that say what they pass to each successor."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.ir.blocks import Block
from pyopt.ir.effects import Effect
from pyopt.ir.interfaces.regions import Flow
from pyopt.ir.operation import Operation
from pyopt.ir.values import Value


class Edge(NamedTuple):
    """A way out of a block: where it leads, and the values for the arguments there."""

    target: Block
    operands: Sequence[Value] = ()


class BranchLike(Operation):
    """Its operands are those that choose the edge, and then those of each edge in turn."""

    is_terminator = True
    effects = Effect.NONE

    def operand_counts(self) -> Sequence[int]:
        """How many values each edge passes."""
        raise NotImplementedError

    def store_operand_counts(self, counts: Sequence[int]) -> None:
        """Record new answers for `operand_counts`."""

    @property
    def selectors(self) -> list[Value]:
        """The operands that choose the edge."""
        return self.operands[: len(self.operands) - sum(self.operand_counts())]

    def flows(self) -> list[Flow]:
        """The edges, in the form that those of a `RegionBranch` have."""
        flows, start = [], len(self.selectors)
        for target in self.successors:
            flows.append(Flow(self, start, target, target.arguments))
            start += len(target.arguments)
        return flows

    @property
    def edges(self) -> list[Edge]:
        edges, start = [], len(self.selectors)
        for target, count in zip(self.successors, self.operand_counts(), strict=True):
            edges.append(Edge(target, self.operands[start : start + count]))
            start += count
        return edges

    @edges.setter
    def edges(self, edges: Sequence[Edge]) -> None:
        self.set_operands([*self.selectors, *(value for edge in edges for value in edge.operands)])
        self.store_operand_counts([len(edge.operands) for edge in edges])
        if (targets := tuple([edge.target for edge in edges])) != self.successors:
            self.set_successors(targets)
