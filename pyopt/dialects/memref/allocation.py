"""Ops that begin and end a buffer's life."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.memref.common import (
    ALIGNMENT,
    ParsedConversion,
    ParsedType,
    one_dimensional,
    print_conversion,
)
from pyopt.dialects.memref.layout import layout_symbol_count, memref_type
from pyopt.dialects.shaped import TypedOperandForm, verify_dynamic_size_count
from pyopt.ir import Effect, Region, Type
from pyopt.ir.constraints import ANY_MEMREF, INDEX, MEMREF
from pyopt.ir.fields import (
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
    SubRegion,
)
from pyopt.ir.interfaces import Flow, RegionBranch
from pyopt.ir.traits import ensure_terminator, verify_terminators
from pyopt.ir.types import AnyMemRefType, MemRefType, index
from pyopt.syntax import Attributes, CustomOp, ForwardingForm, Printer, Reader, ValueRef


class Allocation(CustomOp):
    """`%m = op(%sizes)[%symbols] : type`"""

    form = "_MEMREF_ALLOC"

    alignment = OptionalProperty(ALIGNMENT)
    dynamic_sizes = Operands(INDEX)
    symbols = Operands(INDEX)  # those of the layout
    result = Result(MEMREF, Effect.ALLOCATE)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        sizes: list[ValueRef] | None,
        symbols: list[ValueRef] | None,
        typing: ParsedType,
    ) -> Self:
        attributes, type = typing
        return cls.build(
            attributes,
            result=reader.expect(type, MemRefType),
            dynamic_sizes=reader.values(sizes),
            symbols=reader.values(symbols),
        )

    def print(self, p: Printer) -> str:
        symbols = f"[{p.join(self.symbols)}]" if self.symbols else ""
        attributes = p.attributes(self, "alignment")
        return f"({p.join(self.dynamic_sizes)}){symbols}{attributes} : {p[self.result.type]}"

    def verify_self(self) -> None:
        verify_dynamic_size_count(self, self.dynamic_sizes)
        if len(self.symbols) != (wanted := layout_symbol_count(memref_type(self.result))):
            raise self.error(
                "symbol operand count does not equal memref symbol count: "
                f"expected {wanted}, got {len(self.symbols)}"
            )


class Alloc(Allocation, name="memref.alloc"):
    result_name = "alloc"


class Alloca(Allocation, name="memref.alloca"):
    """Its buffer lives until control leaves the nearest allocation scope."""

    result_name = "alloca"

    def verify_self(self) -> None:
        scope = self.parent
        while scope and scope.is_registered and not scope.is_allocation_scope:
            scope = scope.parent
        if scope is None:
            raise self.error("requires an ancestor op with AutomaticAllocationScope trait")
        super().verify_self()


class Realloc(CustomOp, name="memref.realloc"):
    form = "_MEMREF_REALLOC"

    alignment = OptionalProperty(ALIGNMENT)
    source = Operand(one_dimensional(), Effect.FREE)
    dynamic_size = OptionalOperand(INDEX)
    result = Result(one_dimensional(), Effect.ALLOCATE)

    @classmethod
    def parse(
        cls, reader: Reader, source: ValueRef, size: ValueRef | None, conversion: ParsedConversion
    ) -> Self:
        attributes, type, result = conversion
        return cls.build(
            attributes,
            source=reader.value(source, reader.expect(type, MemRefType)),
            dynamic_size=size and reader.value(size, index),
            result=result,
        )

    def print(self, p: Printer) -> str:
        size = f"({p[self.dynamic_size]})" if self.dynamic_size else ""
        return f" {p[self.source]}{size}{print_conversion(p, self, self.result, 'alignment')}"

    def verify_self(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        both = f"specified for source memref type '{source}' and result memref type '{result}'"
        if not source.has_identity_layout:
            raise self.error(f"unsupported layout for source memref type '{source}'", named=False)
        if not result.has_identity_layout:
            raise self.error(f"unsupported layout for result memref type '{result}'", named=False)
        if source.memory_space is not result.memory_space:
            raise self.error(f"different memory spaces {both}", named=False)
        if source.element is not result.element:
            raise self.error(f"different element types {both}", named=False)
        if result.is_static != (self.dynamic_size is None):
            fault = "unnecessary" if result.is_static else "missing"
            raise self.error(f"{fault} dimension operand for result type '{result}'", named=False)


class Dealloc(TypedOperandForm, name="memref.dealloc"):
    written_types = AnyMemRefType

    memref = Operand(ANY_MEMREF, Effect.FREE)


class AllocaScope(CustomOp, RegionBranch, name="memref.alloca_scope"):
    form = "_MEMREF_SCOPE"
    is_allocation_scope = True

    region = SubRegion("one", "bodyRegion")
    outputs = Results()

    @classmethod
    def parse(
        cls, reader: Reader, types: Sequence[Type] | None, region: Region, attributes: Attributes
    ) -> Self:
        ensure_terminator(region, AllocaScopeReturn(location=reader.op_location))
        return cls.build(attributes, region=region, outputs=types)

    def print(self, p: Printer) -> str:
        types = f" -> ({p.types(self.outputs)})" if self.outputs else ""
        region = p.region(self.region, arguments=False, terminators=bool(self.outputs))
        return f" {types} {region}{p.attributes(self)}"

    def verify_self(self) -> None:
        if self.region.entry.arguments:
            raise self.error("region should have no arguments")

    def verify_regions(self) -> None:
        verify_terminators(self, AllocaScopeReturn)
        super().verify_regions()

    def flows(self) -> list[Flow]:
        return [Flow(self.region.entry.terminator, 0, None, self.outputs)]


class AllocaScopeReturn(ForwardingForm, name="memref.alloca_scope.return"):
    is_terminator = True
    parents = (AllocaScope.name,)
    effects = Effect.NONE

    values = Operands()
