"""Ops that run a region many times."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.ir.blocks import Block, Region
from pyopt.ir.interfaces.regions import Flow, RegionBranch
from pyopt.ir.operation import Operation
from pyopt.ir.values import BlockArgument, Mixed, Value


class Counter(NamedTuple):
    """An induction variable. A bound is None where no one number or value gives it."""

    variable: BlockArgument
    lower: Mixed | None
    upper: Mixed | None
    step: Mixed


class Carried(NamedTuple):
    """A value that starts as `init`, is `argument` in the body, and ends as `result`."""

    init: Value
    argument: BlockArgument
    yielded: Value | None  # None where iterations update it side by side
    result: Value | None


class LoopLike(Operation):
    is_parallel = False  # whether the iterations may run in any order, or at once

    def loop_regions(self) -> Sequence[Region]:
        """Those that run repeatedly."""
        return self.regions

    def counters(self) -> Sequence[Counter]:
        return ()

    def carried(self) -> Sequence[Carried]:
        return ()


class ForLike(LoopLike, RegionBranch):
    """A sequential loop with one induction variable. Its last operands are one init per result."""

    @property
    def body(self) -> Block:
        return self.regions[0].entry

    @property
    def induction_variable(self) -> BlockArgument:
        return self.body.arguments[0]

    @property
    def iter_args(self) -> list[BlockArgument]:
        return self.body.arguments[1:]

    def carried(self) -> list[Carried]:
        inits, yielded = self.operands[self._first_init :], self.body.terminator.operands
        return list(map(Carried, inits, self.iter_args, yielded, self.results))

    def flows(self) -> list[Flow]:
        return [
            Flow(source, start, target, inputs)
            for source, start in ((self, self._first_init), (self.body.terminator, 0))
            for target, inputs in ((self.regions[0], self.iter_args), (None, self.results))
        ]

    @property
    def _first_init(self) -> int:
        return len(self.operands) - len(self.results)
