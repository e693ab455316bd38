"""Conditionals and loops."""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.dialects.scf.headers import Bindings, bind, print_bindings
from pyopt.dialects.tosa.shapes import sizes_agree
from pyopt.dialects.tosa.types import BOOLEANS, NUMBERS
from pyopt.ir import Effect, Region, Type, Value
from pyopt.ir.fields import Operand, Operands, Results, SubRegion
from pyopt.ir.interfaces import LoopLike, ReturnLike
from pyopt.ir.types import FunctionType, compatible_shapes, element_type, shape_of
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef


class Yield(CustomOp, ReturnLike, name="tosa.yield"):
    """Ends a region of a `tosa.cond_if` or a `tosa.while_loop`."""

    syntax = "$values attr-dict `:` type($values)"

    values = Operands(NUMBERS)


class Control(CustomOp):
    """Types along its edges need only be compatible, so it is no `RegionBranch`."""

    effects = Effect.NONE
    has_recursive_effects = True

    outputs = Results(NUMBERS)

    def _verify_edge(self, what: str, sources: Sequence[Value], targets: Sequence[Value]) -> None:
        if len(sources) != len(targets):
            raise self.error(f"require {len(targets)} values for {what}, got {len(sources)}")
        for a, b in zip(sources, targets, strict=True):
            if element_type(a.type) is not element_type(b.type) or not compatible_shapes(
                a.type, b.type
            ):
                raise self.error(
                    f"require compatible types for {what}, got '{a.type}' and '{b.type}'"
                )

    def _verify_condition(self, condition: Value) -> None:
        if not BOOLEANS.accepts(condition.type) or not sizes_agree(1, *shape_of(condition.type)):
            raise self.error(f"'condition' must be a size 1 tensor of i1, got '{condition.type}'")

    def _yielded(self, region: Region) -> list[Value]:
        if not isinstance(end := region.entry.terminator, Yield):
            raise self.error(f"expects regions to end with 'tosa.yield', found '{end.name}'")
        return end.values


class CondIf(Control, name="tosa.cond_if"):
    """Runs one of two regions, whose arguments are the `inputs`."""

    form = "_TOSA_IF"

    condition = Operand(BOOLEANS)
    inputs = Operands(NUMBERS)
    then_graph = SubRegion(blocks="one", upstream_name="then_graph")
    else_graph = SubRegion(blocks="one", upstream_name="else_graph")

    @classmethod
    def parse(
        cls,
        reader: Reader,
        condition: ValueRef,
        bindings: Bindings | None,
        condition_type: Type,
        input_types: list[Type] | None,
        output_types: Sequence[Type] | None,
        then_graph: Region,
        else_graph: Region | None,
        attributes: Attributes,
    ) -> Self:
        return cls.build(
            attributes,
            condition=reader.value(condition, condition_type),
            inputs=reader.values([ref for _, ref in bindings or ()], input_types),
            outputs=output_types or (),
            then_graph=then_graph,
            else_graph=else_graph or Region(),
        )

    def print(self, p: Printer) -> str:
        bindings = types = ""
        if self.inputs:
            bindings = f" {print_bindings(p, self.then_graph.entry.arguments, self.inputs)}"
            types = f" ({p.types(self.inputs)})"
        return (
            f" {p[self.condition]}{bindings} : {p[self.condition.type]}{types}"
            f"{p.arrow(self.result_types) or ' -> ()'} {p.region(self.then_graph)} "
            f"else {p.region(self.else_graph)}{p.attributes(self)}"
        )

    def verify_regions(self) -> None:
        for region in self.regions:
            self._verify_edge("a region's arguments", self.inputs, region.entry.arguments)
            self._verify_edge("the results", self._yielded(region), self.outputs)
        self._verify_condition(self.condition)


class WhileLoop(Control, LoopLike, name="tosa.while_loop"):
    """Runs `body_graph` on its values for as long as `cond_graph` yields true for them."""

    form = "_TOSA_WHILE"

    inputs = Operands(NUMBERS)
    cond_graph = SubRegion(blocks="one", upstream_name="cond_graph")
    body_graph = SubRegion(blocks="one", upstream_name="body_graph")

    def loop_regions(self) -> Sequence[Region]:
        return [self.body_graph]

    def may_trap(self) -> bool:
        return True

    @classmethod
    def parse_head(
        cls, reader: Reader, bindings: Bindings | None, type: FunctionType
    ) -> dict[str, Any]:
        return {"inputs": bind(reader, (), bindings or [], type.inputs), "outputs": type.results}

    @classmethod
    def parse(
        cls, reader: Reader, head: dict[str, Any], test: Region, body: Region, extra: Attributes
    ) -> Self:
        return cls.build(extra, cond_graph=test, body_graph=body, **head)

    def print(self, p: Printer) -> str:
        arguments = self.cond_graph.entry.arguments
        bindings = f" {print_bindings(p, arguments, self.inputs)}" if arguments else ""
        return (
            f"{bindings} : {p.signature(self)} {p.region(self.cond_graph, arguments=False)} "
            f"do {p.region(self.body_graph)}{p.attributes(self, keyword=True)}"
        )

    def verify_regions(self) -> None:
        self._verify_edge("the results", self.inputs, self.outputs)
        for region in self.regions:
            self._verify_edge("a region's arguments", self.inputs, region.entry.arguments)
        self._verify_edge("the next iteration", self._yielded(self.body_graph), self.inputs)
        if len(conditions := self._yielded(self.cond_graph)) != 1:
            raise self.error("require 'cond_graph' only have one result")
        self._verify_condition(*conditions)
