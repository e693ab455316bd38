"""What the two loops over a grid of independent iterations share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyopt.ir import Block, BlockArgument, Effect, Mixed
from pyopt.ir.interfaces import Counter, LoopLike
from pyopt.syntax import CustomOp


class ParallelLoop(CustomOp, LoopLike):
    is_allocation_scope = is_parallel = True
    effects = Effect.NONE
    has_recursive_effects = True

    if TYPE_CHECKING:  # values in one, and mixed lists in the other

        @property
        def lower_bounds(self) -> Sequence[Mixed]: ...
        @property
        def upper_bounds(self) -> Sequence[Mixed]: ...
        @property
        def steps(self) -> Sequence[Mixed]: ...

    @property
    def rank(self) -> int:
        return len(self.lower_bounds)

    @property
    def body(self) -> Block:
        return self.regions[0].entry

    @property
    def induction_variables(self) -> list[BlockArgument]:
        return self.body.arguments[: self.rank]

    def may_trap(self) -> bool:
        """A counter might jump past its bound by overflowing."""
        return True

    def counters(self) -> list[Counter]:
        bounds = self.lower_bounds, self.upper_bounds, self.steps
        return list(map(Counter, self.induction_variables, *bounds))
