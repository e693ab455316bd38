"""Replaces the values that constant propagation has found with constant ops."""

from collections.abc import Hashable

from pyopt.analysis.dataflow import ConstantPropagation
from pyopt.ir import Block, Operation, Value
from pyopt.ir.registry import make_constant
from pyopt.rewrite import NoMatch, Rewriter, pattern
from pyopt.rewrite.apply import apply_first
from pyopt.rewrite.constants import home_of


def propagate_constants(root: Operation) -> None:
    constants = _Constants(ConstantPropagation(root))
    patterns = [replace_constant_results.configured(constants=constants)]
    pending = _blocks_in(root)
    while pending:
        block = pending.pop()
        for op in block:
            if op.results:
                apply_first(patterns, op)
            if op.block:
                pending += _blocks_in(op)
        for argument in block.arguments:
            constants.replace(argument, Rewriter(block))


def _blocks_in(op: Operation) -> list[Block]:
    return [block for region in op.regions for block in reversed(region.blocks)]


class _Constants:
    """Makes each constant once, at the top of its function."""

    def __init__(self, analysis: ConstantPropagation) -> None:
        self._analysis = analysis
        self._made: dict[Hashable, Operation | None] = {}

    def replace(self, value: Value, rewriter: Rewriter) -> bool:
        block, constant = value.block, self._analysis.constant(value)
        if constant is None or block is None or block not in self._analysis.reachable:
            return False
        home = home_of(block)
        if (key := (home, constant, value.type)) not in self._made:
            source = value.owner or block.parent
            assert source
            self._made[key] = made = make_constant(constant, value.type, source.dialect)
            if made:
                home.entry.insert(made, home.entry.first)
        if made := self._made[key]:
            rewriter.replace_uses(value, made.result)
        return made is not None


@pattern
def replace_constant_results(op: Operation, rewriter: Rewriter, constants: _Constants) -> None:
    """%r = if %true { yield %c1 } else { yield %x }; use(%r) -> use(%c1)"""
    replaced = [constants.replace(result, rewriter) for result in op.results]
    if not any(replaced):
        raise NoMatch("no result is known to be a constant")
    if all(replaced) and op.is_dead():
        rewriter.erase(op)
