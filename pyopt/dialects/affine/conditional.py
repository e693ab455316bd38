"""The choice by affine constraints."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.affine.maps import spell_operands
from pyopt.dialects.affine.scope import verify_operands
from pyopt.dialects.affine.value_map import AffineValueMap
from pyopt.dialects.affine.yields import Yield
from pyopt.ir import Attribute, Region, Type
from pyopt.ir.affine import AffineMap, IntegerSet
from pyopt.ir.attribute_kinds import attribute_kind
from pyopt.ir.fields import Operands, Property, Results, SubRegion
from pyopt.ir.interfaces import Flow, IfLike
from pyopt.ir.traits import ensure_terminator, verify_terminators
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, ValueRef


class If(CustomOp, IfLike, name="affine.if"):
    """Runs one of two regions, by whether affine constraints hold.

    `%r = op #set(%dim)[%symbol] -> type {...} else {...}`
    """

    form = "_AFFINE_IF"

    condition = Property(attribute_kind(IntegerSet, "IntegerSet attribute"))
    arguments = Operands()
    outputs = Results()
    then_region = SubRegion(blocks="one")
    else_region = SubRegion(blocks="at most one")

    @classmethod
    def create(cls, tested: AffineValueMap, with_else: bool = False) -> Self:
        """Its condition is that no result of `tested` is negative. A branch holds just a yield."""
        constraints = tuple([(result, False) for result in tested.results])
        condition = IntegerSet(len(tested.dims), len(tested.symbols), constraints)
        then_region = ensure_terminator(Region(), Yield())
        else_region = ensure_terminator(Region(), Yield()) if with_else else Region()
        return cls(tested.operands, (), {"condition": condition}, [then_region, else_region])

    @property
    def tested(self) -> AffineValueMap:
        """What each constraint compares with 0."""
        given = self.condition
        results = tuple([expr for expr, _ in given.constraints])
        return AffineValueMap.over(
            AffineMap(given.num_dims, given.num_symbols, results), self.operands
        )

    @tested.setter
    def tested(self, applied: AffineValueMap) -> None:
        constraints = tuple(zip(applied.results, self.equalities, strict=True))
        self.condition = IntegerSet(len(applied.dims), len(applied.symbols), constraints)
        self.arguments = applied.operands

    @property
    def equalities(self) -> list[bool]:
        """For each constraint, whether it is `== 0` and not `>= 0`."""
        return [is_equality for _, is_equality in self.condition.constraints]

    def may_trap(self) -> bool:
        return self.tested.may_divide_by_zero

    def flows(self) -> list[Flow]:
        past = [] if self.else_block else [Flow(self, len(self.operands), None, self.results)]
        return [*past, *super().flows()]

    @classmethod
    def parse(
        cls,
        reader: Reader,
        applied: tuple[Attribute, list[ValueRef] | None, list[ValueRef] | None],
        types: Sequence[Type] | None,
        then_region: Region,
        else_region: Region | None,
        attributes: Attributes,
    ) -> Self:
        condition = reader.expect(applied[0], IntegerSet)
        dims, symbols = map(reader.values, applied[1:])
        if len(dims) != condition.num_dims:
            raise reader.error("dim operand count and integer set dim count must match")
        if len(symbols) != condition.num_symbols:
            raise reader.error("symbol operand count and integer set symbol count must match")
        regions = [
            ensure_terminator(region, Yield(location=reader.op_location)) if region else Region()
            for region in (then_region, else_region)
        ]
        properties = {**(attributes or {}), "condition": condition}
        return cls(dims + symbols, types or (), properties, regions)

    def print(self, p: Printer) -> str:
        head = f"{p[self.condition]}{spell_operands(p, self.tested.dims, self.tested.symbols)}"
        has_results = bool(self.results)
        branches = [p.region(each, terminators=has_results) for each in self.regions if each.blocks]
        return f" {head}{p.arrow(self.result_types)} {' else '.join(branches)}{p.attributes(self)}"

    def verify_self(self) -> None:
        super().verify_self()
        if len(self.operands) != self.condition.num_dims + self.condition.num_symbols:
            raise self.error(
                "operand count and condition integer set dimension and symbol count must match"
            )
        verify_operands(self, self.tested.dims, self.tested.symbols)

    def verify_regions(self) -> None:
        verify_terminators(self, Yield)
        super().verify_regions()
