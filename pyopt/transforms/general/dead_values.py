"""Removes the ops, arguments and results on which nothing observable depends."""

from collections.abc import Collection

from pyopt.analysis.dataflow import Liveness
from pyopt.ir import Operation
from pyopt.ir.blocks import blocks_of
from pyopt.ir.interfaces import BranchLike, CallableLike, Edge
from pyopt.rewrite import Rewriter
from pyopt.rewrite.carrying import drop_results, set_last_operands
from pyopt.rewrite.observers import current_observers


def remove_dead_values(root: Operation) -> None:
    """Uses go first and definitions last, so that no value is removed while it is used."""
    liveness = Liveness(root)
    for op in root.walk():
        if op.block and not liveness.is_live(op):
            op.discard()
            for observer in current_observers():
                observer.applied("erase_dead_op", op)
    ops = root.walk()
    dead = {value for value in liveness.flows.inputs if not liveness.is_live(value)}
    dead_operands = {op: liveness.dead_operands(op) for op in ops}
    for op in ops:
        if dead_operands[op]:
            _drop_operands(op, dead_operands[op])
    for op in ops:
        if isinstance(op, CallableLike) and (body := op.callable_region):
            arguments = [each.index for each in body.entry.arguments if each in dead]
            results = next((dead_operands[end] for end in op.returns()), set())
            if arguments or results:
                op.drop_from_signature(arguments, results)
        for block in blocks_of(op):
            block.erase_arguments([each.index for each in block.arguments if each in dead])
        drop_results(Rewriter(None), op, dead)


def _drop_operands(op: Operation, positions: Collection[int]) -> None:
    if isinstance(op, BranchLike):
        numbers = iter(range(len(op.selectors), len(op.operands)))
        op.edges = [
            Edge(target, [value for value in passed if next(numbers) not in positions])
            for target, passed in op.edges
        ]
    else:
        start = min(positions)
        kept = [value for i, value in enumerate(op.operands[start:], start) if i not in positions]
        set_last_operands(op, start, kept)
