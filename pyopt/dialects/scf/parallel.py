"""The parallel loop on buffers, and its reductions."""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.dialects.scf.grids import ParallelLoop
from pyopt.dialects.scf.headers import Items, Space, name_arguments, only_refs, print_space
from pyopt.ir import Block, Effect, Region, Type, Value
from pyopt.ir.constraints import INDEX
from pyopt.ir.fields import Operand, Operands, SubRegions
from pyopt.ir.traits import ensure_terminator
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.syntax import CustomOp, Printer, Reader


class ReduceReturn(CustomOp, name="scf.reduce.return"):
    """Gives the result of one reduction step."""

    syntax = "$value attr-dict `:` type($value)"
    is_terminator = True
    parents = ("scf.reduce",)
    effects = Effect.NONE

    value = Operand()

    def verify_self(self) -> None:
        assert self.block
        for type in self.block.argument_types[:1]:
            if self.value.type is not type:
                raise self.error(f"must have type '{type}' (the type of the reduction inputs)")


class Reduce(CustomOp, name="scf.reduce"):
    """Ends the body of an `scf.parallel`, and combines values across iterations.

    Each region combines one of the values with those of the other iterations.
    """

    syntax = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict"
    form = "_SCF_REDUCE"
    is_terminator = has_recursive_effects = True
    parents = ("scf.parallel",)
    effects = Effect.NONE

    values = Operands()
    reductions = SubRegions(blocks="one")

    def verify_regions(self) -> None:
        for number, (value, region) in enumerate(zip(self.values, self.regions, strict=True)):
            if region.entry.argument_types != (value.type, value.type):
                raise self.error(
                    f"expected two block arguments with type '{value.type}' "
                    f"in the {number}-th reduction region"
                )
            if not isinstance(region.entry.last, ReduceReturn):
                raise self.error(
                    "reduction bodies must be terminated with an 'scf.reduce.return' op"
                )

    def verify_self(self) -> None:
        if len(self.regions) != len(self.values):
            raise self.error(
                f"expects number of reduction regions: {len(self.regions)} "
                f"to be the same as number of reduction operands: {len(self.values)}"
            )


class Parallel(ParallelLoop, name="scf.parallel"):
    """A nest of loops whose iterations may run in any order."""

    form = "_SCF_PARALLEL"
    empty_terminator = Reduce

    lower_bounds = Operands(INDEX)
    upper_bounds = Operands(INDEX)
    steps = Operands(INDEX)
    inits = Operands()

    @classmethod
    def create(
        cls,
        lower_bounds: Sequence[Value],
        upper_bounds: Sequence[Value],
        steps: Sequence[Value],
        inits: Sequence[Value] = (),
    ) -> Self:
        """A loop whose body holds just its terminator, still without reductions."""
        region = ensure_terminator(Region(Block([index] * len(steps))), Reduce())
        return cls.build(
            lower_bounds=lower_bounds,
            upper_bounds=upper_bounds,
            steps=steps,
            inits=inits,
            outputs=[init.type for init in inits],
            region=region,
        )

    @property
    def terminator(self) -> Reduce:
        assert isinstance(self.body.last, Reduce)
        return self.body.last

    @classmethod
    def parse_head(
        cls,
        reader: Reader,
        variables: Items,
        space: Space | Items,
        inits: Items | None,
        types: Sequence[Type] | None,
    ) -> dict[str, Any]:
        if not isinstance(space, Space):
            raise reader.error("expected '='")
        if any(len(items) != len(variables) for items in space):
            raise reader.error(f"expected {len(variables)} operands")
        name_arguments(reader, variables, [])
        return {
            "lower_bounds": reader.values(only_refs(reader, space.lower)),
            "upper_bounds": reader.values(only_refs(reader, space.upper)),
            "steps": reader.values(only_refs(reader, space.steps)),
            "inits": reader.values(only_refs(reader, inits or ()), types),
            "outputs": types,
        }

    def print(self, p: Printer) -> str:
        space = print_space(p, self.lower_bounds, self.upper_bounds, self.steps)
        inits = f" init ({p.join(self.inits)})" if self.inits else ""
        return (
            f" ({p.join(self.induction_variables)}) {space}{inits}{p.arrow(self.result_types)} "
            f"{p.region(self.region, arguments=False)}{p.attributes(self)}"
        )

    def verify_self(self) -> None:
        rank, variables = len(self.steps), self.body.arguments
        if not rank:
            raise self.error("needs at least one tuple element for lowerBound, upperBound and step")
        if not len(self.lower_bounds) == len(self.upper_bounds) == rank:
            raise self.error("expects as many lower and upper bounds as steps")
        if any(step is not None and step <= 0 for step in map(constant_int, self.steps)):
            raise self.error("constant step operand must be positive")
        if len(variables) != rank:
            raise self.error(
                f"expects the same number of induction variables: {len(variables)} "
                f"as bound and step values: {rank}"
            )
        if any(variable.type is not index for variable in variables):
            raise self.error("expects arguments for the induction variable to be of index type")
        if not isinstance(last := self.body.terminator, Reduce):
            raise self.error("expects body to terminate with 'scf.reduce'").with_note(
                last.location, "terminator here"
            )
        self._verify_results(last)

    def _verify_results(self, reduce: Reduce) -> None:
        for noun, count in ("reductions", len(reduce.regions)), ("initial values", len(self.inits)):
            if count != len(self.results):
                raise self.error(
                    f"expects number of results: {len(self.results)} "
                    f"to be the same as number of {noun}: {count}"
                )
        for result, value in zip(self.results, reduce.values, strict=False):
            if value.type is not result.type:
                raise reduce.error(
                    f"expects type of {result.index}-th reduction operand: '{value.type}' "
                    f"to be the same as the {result.index}-th result type: '{result.type}'"
                )
