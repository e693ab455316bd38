"""The loop that a team shares."""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.ir import Effect, Region, Type, Value
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, I64
from pyopt.ir.constraints import INDEX, INTEGER
from pyopt.ir.fields import Flag, Operands, OptionalProperty, SubRegion
from pyopt.ir.interfaces import Counter, LoopLike
from pyopt.syntax import Argument, Attributes, CustomOp, Printer, Reader, ValueRef


class Yield(CustomOp, name="omp.yield"):
    """Ends an iteration, or gives the result of a region of a reduction."""

    syntax = "(`(` $values^ `:` type($values) `)`)? attr-dict"
    is_terminator = True
    effects = Effect.NONE

    values = Operands()


class LoopNest(CustomOp, LoopLike, name="omp.loop_nest"):
    """A nest of loops, the first `collapse` of which the `omp.wsloop` around it shares out."""

    form = "_OMP_LOOP_NEST"
    effects = Effect.NONE
    has_recursive_effects = is_parallel = True

    bounds = Operands(INTEGER | INDEX)  # the lower ones, the upper ones, and the steps
    collapse = OptionalProperty(I64, "collapse_num_loops")
    is_inclusive = Flag("loop_inclusive")
    tile_sizes = OptionalProperty(ANY_ATTRIBUTE)
    region = SubRegion()

    @property
    def rank(self) -> int:
        return len(self.bounds) // 3

    @property
    def ranges(self) -> list[list[Value]]:
        """The lower bound, the upper bound and the step of each loop."""
        return [self.bounds[loop :: self.rank] for loop in range(self.rank)]

    def counters(self) -> list[Counter]:
        """With no bounds, since a step may be negative, and an upper bound may be included."""
        pairs = zip(self.region.entry.arguments, self.ranges, strict=True)
        return [Counter(variable, None, None, step) for variable, (_, _, step) in pairs]

    def loop_regions(self) -> Sequence[Region]:
        """None to hoist from: the op around it may hold nothing else."""
        return ()

    def may_trap(self) -> bool:
        return True

    @property
    def fits_its_form(self) -> bool:
        return not self.tile_sizes and len(set(self.operand_types)) == 1

    @classmethod
    def parse_head(
        cls,
        reader: Reader,
        variables: list[ValueRef],
        type: Type,
        lower: list[ValueRef],
        upper: list[ValueRef],
        inclusive: object,
        steps: list[ValueRef],
        collapse: int | None,
    ) -> dict[str, Any]:
        if not len(variables) == len(lower) == len(upper) == len(steps):
            raise reader.error(f"expected {len(variables)} operands")
        bounds = reader.values([*lower, *upper, *steps], type)
        reader.name_arguments([Argument(ref, type) for ref in variables])
        collapse = None if collapse == 1 else collapse
        return {"bounds": bounds, "is_inclusive": bool(inclusive), "collapse": collapse}

    @classmethod
    def parse(
        cls, reader: Reader, head: dict[str, Any], region: Region, attributes: Attributes
    ) -> Self:
        return cls.build(attributes, region=region, **head)

    def print(self, p: Printer) -> str:
        lower, upper, steps = map(p.join, zip(*self.ranges, strict=True))
        collapse = f" collapse({self.collapse})" if (self.collapse or 1) > 1 else ""
        return (
            f" ({p.join(self.region.entry.arguments)}) : {p[self.bounds[0].type]} = ({lower}) "
            f"to ({upper}){' inclusive' * self.is_inclusive} step ({steps}){collapse} "
            f"{p.region(self.region, arguments=False)}{p.dictionary(self.attributes)}"
        )

    def verify_self(self) -> None:
        if not self.bounds or not self.region.blocks:
            raise self.error("must represent at least one loop")
        types = self.region.entry.argument_types
        if len(self.bounds) != 3 * len(types):
            raise self.error("number of range arguments and IVs do not match")
        if self.operand_types != 3 * types:
            raise self.error("range argument type does not match corresponding IV type")
        if self.collapse is not None and not 0 < self.collapse <= self.rank:
            raise self.error("collapse value is larger than the number of loops, or not positive")
        parent = self.parent
        if parent and parent.is_registered and parent.name != "omp.wsloop":
            raise self.error("expects parent op to be a loop wrapper")
