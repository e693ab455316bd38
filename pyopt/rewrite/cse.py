"""Common subexpression elimination: an op gives way to an equal one that has already run."""

from collections.abc import Hashable

from pyopt.ir import Block, Effect, Operation, Region
from pyopt.ir.dominance import DominatorTree, is_graph
from pyopt.ir.equivalence import computation_key
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.rewrite.builder import Listener
from pyopt.rewrite.rewriter import Rewriter

Known = dict[Hashable, Operation]
"""The ops that dominate the current one, oldest first, so that leaving a scope pops its own."""

_SPOILS_READS = Effect.WRITE | Effect.ABORT  # upstream counts an assertion as a write


def eliminate_common_subexpressions(root: Operation, listener: Listener | None = None) -> bool:
    """Merge equal ops inside `root` and erase unused ones. Says whether anything changed."""
    rewriter = Rewriter(None, listener=listener)
    eliminator = _Eliminator(rewriter)
    for region in root.regions:
        eliminator.visit_region(region, {})
    for op in eliminator.redundant:
        rewriter.erase(op)
    return bool(eliminator.redundant)


class _Eliminator:
    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self.redundant: list[Operation] = []  # erased last, so what only they use stays
        self.keyed: set[Operation] = set()  # the ops of graph regions that are in a table

    def visit_region(self, region: Region, known: Known) -> None:
        """Visits each block with the ops of the blocks that dominate it."""
        if not region.blocks:
            return
        children = DominatorTree(region).children if len(region.blocks) > 1 else {}
        outer = len(known)
        pending = [(region.entry, outer)]
        while pending:
            block, inherited = pending.pop()
            _truncate(known, inherited)
            self._visit_block(block, known, is_graph(region))
            pending += [(child, len(known)) for child in children.get(block, ())]
        _truncate(known, outer)

    def _visit_block(self, block: Block, known: Known, in_graph: bool) -> None:
        memory: Block | Operation = block  # stands for its state: the last writer, if there is one
        for op in block:
            for region in op.regions:
                self.visit_region(region, {} if op.is_isolated or not op.is_registered else known)
            if op.is_terminator:
                continue
            if op.is_dead():
                self.redundant.append(op)
            elif not (effects := op.all_effects()):
                self._share(op, op.parent if op.is_context_dependent else None, known, in_graph)
            elif effects is Effect.READ and op.own_effects():
                self._share(op, memory, known, in_graph)
            elif effects & _SPOILS_READS:
                memory = op

    def _share(self, op: Operation, context: Hashable, known: Known, in_graph: bool) -> None:
        """`context` is whatever the op's results depend on besides its operands."""
        if op.regions and any(len(region.blocks) > 1 for region in op.regions):
            return
        twin = known.setdefault((context, computation_key(op)), op)
        if twin is op:
            if in_graph:
                self.keyed.add(op)
            return
        if self.rewriter.listener:
            self.rewriter.listener.replacing(op, list(twin.results))
        for result, replacement in zip(op.results, twin.results, strict=True):
            for user, position in result.uses:
                if user not in self.keyed:  # its key would go stale
                    self.rewriter.set_operand(user, position, replacement)
        if not op.is_used:
            self.redundant.append(op)
        if twin.location is UNKNOWN_LOCATION:
            twin.location = op.location


def _truncate(known: Known, length: int) -> None:
    while len(known) > length:
        known.popitem()
