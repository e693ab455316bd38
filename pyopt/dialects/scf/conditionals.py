"""Ops that run one of their regions, once."""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.dialects.scf.yields import Yield, yield_of
from pyopt.ir import Region, Type, Value
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.constraints import I1, INDEX
from pyopt.ir.fields import Flag, Operand, Property, Results, SubRegion, SubRegions
from pyopt.ir.interfaces import IfLike, RegionBranch
from pyopt.ir.traits import ensure_terminator, verify_terminators
from pyopt.syntax import CustomOp, Notation, Printer, Reader
from pyopt.syntax.formats.notations import ResultList, ResultTypes


class If(CustomOp, IfLike, name="scf.if"):
    """Runs one of two regions, by a condition."""

    syntax = """
        $condition (`->` custom<ResultList>(type($outputs))^)?
        $then_region (`else` $else_region^)? attr-dict
    """
    notations = (ResultList,)
    implicit_terminator = Yield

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
    def then_yield(self) -> Yield:
        return yield_of(self.then_region.entry)

    @property
    def else_yield(self) -> Yield:
        """An op that has results always has an else branch."""
        return yield_of(self.else_region.entry)

    def verify_self(self) -> None:
        super().verify_self()
        if self.results and not self.else_block:
            raise self.error("must have an else block if defining values")

    def verify_regions(self) -> None:
        super().verify_regions()
        verify_terminators(self, Yield)


class Cases(Notation):
    rule = '("case" integer region)*'

    def read(self, reader: Reader, *in_turn: Any) -> tuple[Sequence[int], Sequence[Region]]:
        return in_turn[::2], in_turn[1::2]

    def write(self, p: Printer, values: Sequence[int], regions: Sequence[Region]) -> str:
        cases = zip(values, regions, strict=True)
        return "".join([f"\n{p.indent}case {value} {p.region(body)}" for value, body in cases])


class IndexSwitch(CustomOp, RegionBranch, name="scf.index_switch"):
    """Runs the region for an index's value, or a default."""

    syntax = """
        $selector attr-dict (`->` type($outputs)^)? custom<Cases>($cases, $case_regions)
        `\\n` `` `default` $default_region
    """
    notations = (Cases,)
    implicit_terminator = Yield

    selector = Operand(INDEX)
    cases = Property(I64_ARRAY)
    outputs = Results()
    default_region = SubRegion(blocks="one")
    case_regions = SubRegions(blocks="one")

    def region_for(self, value: int) -> Region:
        cases = self.cases
        return self.case_regions[cases.index(value)] if value in cases else self.default_region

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

    syntax = """
        (`->` custom<ResultTypes>(type($outputs))^)? (`no_inline` $no_inline^)? $region attr-dict
    """
    notations = (ResultTypes,)

    no_inline = Flag()
    outputs = Results()
    region = SubRegion()

    def may_trap(self) -> bool:
        """Its blocks might form a loop that never ends."""
        return True

    def verify_self(self) -> None:
        if not self.region.blocks:
            raise self.error("region needs to have at least one block")
        if self.region.entry.arguments:
            raise self.error("region cannot have any arguments")
