"""Ops that run one of their regions, once."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.scf.yields import Yield, yield_of
from pyopt.ir import Block, Region, Type, Value
from pyopt.ir.constraints import I1, I64_ARRAY, INDEX
from pyopt.ir.fields import Flag, Operand, Property, Results, SubRegion, SubRegions
from pyopt.ir.interfaces import RegionBranch
from pyopt.ir.traits import ensure_terminator, verify_terminators
from pyopt.ir.types import i1, index
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef


class If(CustomOp, RegionBranch, name="scf.if"):
    form = "_SCF_IF"

    condition = Operand(I1)
    outputs = Results()
    then_region = SubRegion(blocks="one")
    else_region = SubRegion(blocks="at most one")

    @classmethod
    def create(cls, condition: Value, types: Sequence[Type] = (), with_else: bool = False) -> Self:
        """Each branch holds just a yield, still without values. Results imply an else branch."""
        then_region = ensure_terminator(Region(), Yield())
        else_region = ensure_terminator(Region(), Yield()) if types or with_else else Region()
        return cls([condition], types, regions=[then_region, else_region])

    @property
    def then_block(self) -> Block:
        return self.then_region.entry

    @property
    def else_block(self) -> Block | None:
        return self.else_region.entry if self.else_region.blocks else None

    @property
    def then_yield(self) -> Yield:
        return yield_of(self.then_region.entry)

    @property
    def else_yield(self) -> Yield:
        """It exists wherever there are results."""
        return yield_of(self.else_region.entry)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        condition: ValueRef,
        types: Sequence[Type] | None,
        then_region: Region,
        else_region: Region | None,
        attributes: Attributes,
    ) -> Self:
        regions = [
            ensure_terminator(region, Yield(location=reader.op_location)) if region else Region()
            for region in (then_region, else_region)
        ]
        return cls([reader.value(condition, i1)], types or (), attributes, regions)

    def print(self, p: Printer) -> str:
        types = f" -> ({p.types(self.results)})" if self.results else ""
        branches = [p.region(each, terminators=bool(types)) for each in self.regions if each.blocks]
        return f" {p[self.condition]}{types} {' else '.join(branches)}{p.attributes(self)}"

    def verify_self(self) -> None:
        for number, region in enumerate(self.regions):
            if region.blocks and region.entry.arguments:
                raise self.error(f"region #{number} should have no arguments")
        if self.results and not self.else_block:
            raise self.error("must have an else block if defining values")

    def verify_regions(self) -> None:
        super().verify_regions()
        verify_terminators(self, Yield)


class IndexSwitch(CustomOp, RegionBranch, name="scf.index_switch"):
    form = "_SCF_INDEX_SWITCH"

    selector = Operand(INDEX)
    cases = Property(I64_ARRAY)
    outputs = Results()
    default_region = SubRegion(blocks="one")
    case_regions = SubRegions(blocks="one")

    def region_for(self, value: int) -> Region:
        cases = self.cases
        return self.case_regions[cases.index(value)] if value in cases else self.default_region

    @classmethod
    def parse(
        cls,
        reader: Reader,
        selector: ValueRef,
        attributes: Attributes,
        types: list[Type] | None,
        cases: list[tuple[int, Region]],
        default: Region,
    ) -> Self:
        return cls.build(
            attributes,
            selector=reader.value(selector, index),
            outputs=types,
            cases=[value for value, _ in cases],
            case_regions=[region for _, region in cases],
            default_region=ensure_terminator(default, Yield(location=reader.op_location)),
        )

    def print(self, p: Printer) -> str:
        types = f" -> {p.types(self.results)}" if self.results else ""
        lines = [f" {p[self.selector]}{p.attributes(self)}{types} "]
        for value, region in zip(self.cases, self.case_regions, strict=True):
            lines.append(f"case {value} {p.region(region)}")
        last = self.default_region.entry.terminator
        is_implied = not last.operands and not last.attributes
        lines.append(f"default {p.region(self.default_region, terminators=not is_implied)}")
        return f"\n{p.indent}".join(lines)

    def verify_self(self) -> None:
        if len(self.cases) != len(self.case_regions):
            raise self.error(
                f"has {len(self.case_regions)} case regions but {len(self.cases)} case values"
            )
        seen: set[int] = set()
        for value in self.cases:
            if value in seen:
                raise self.error(f"has duplicate case value: {value}")
            seen.add(value)
        self._verify_yield(self.default_region, "default region")
        for number, region in enumerate(self.case_regions):
            self._verify_yield(region, f"case region #{number}")

    def _verify_yield(self, region: Region, title: str) -> None:
        if not isinstance(last := region.entry.terminator, Yield):
            raise self.error(f"expected region to end with scf.yield, but got {last.name}")
        if len(last.values) != len(self.results):
            raise self.error(
                f"expected each region to return {len(self.results)} values, "
                f"but {title} returns {len(last.values)}"
            ).with_note(last.location, "see yield operation here")
        for result, value in zip(self.results, last.values, strict=True):
            if value.type is not result.type:
                raise self.error(
                    f"expected result #{result.index} of each region to be '{result.type}'"
                ).with_note(last.location, f"{title} returns '{value.type}' here")


class ExecuteRegion(CustomOp, RegionBranch, name="scf.execute_region"):
    """Lets several blocks stand where only one may."""

    form = "_SCF_EXECUTE_REGION"

    no_inline = Flag()
    outputs = Results()
    region = SubRegion()

    @classmethod
    def parse(
        cls,
        reader: Reader,
        types: Sequence[Type] | None,
        no_inline: object,
        region: Region,
        attributes: Attributes,
    ) -> Self:
        op = cls((), types or (), attributes, [region])
        op.no_inline |= bool(no_inline)
        return op

    def print(self, p: Printer) -> str:
        head = p.arrow(self.result_types) + " no_inline" * self.no_inline
        return f"{head} {p.region(self.region)}{p.attributes(self)}"

    def verify_self(self) -> None:
        if not self.region.blocks:
            raise self.error("region needs to have at least one block")
        if self.region.entry.arguments:
            raise self.error("region cannot have any arguments")
