"""Ops that run a region many times."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.ir.blocks import Region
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
