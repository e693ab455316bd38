"""What `scf.forall` and `scf.parallel` share: a grid of independent iterations."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pyopt.ir import Block, BlockArgument, Effect, Mixed, Operation, Region
from pyopt.ir.fields import Results, SubRegion
from pyopt.ir.interfaces import Counter, LoopLike
from pyopt.ir.traits import ensure_terminator
from pyopt.syntax import Attributes, CustomOp, Reader


class ParallelLoop(CustomOp, LoopLike):
    is_allocation_scope = is_parallel = True
    effects = Effect.NONE
    has_recursive_effects = True
    empty_terminator: ClassVar[Callable[..., Operation]]  # makes the one that text may leave out

    outputs = Results()
    region = SubRegion(blocks="one")

    if TYPE_CHECKING:  # fields: values in `Parallel`, and mixed lists in `Forall`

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

    @classmethod
    def parse(
        cls, reader: Reader, head: dict[str, Any], region: Region, attributes: Attributes
    ) -> Self:
        ensure_terminator(region, cls.empty_terminator(location=reader.op_location))
        return cls.build(attributes, region=region, **head)
