"""Ops that read and write a memref's elements."""

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.memref.common import ALIGNMENT, ParsedConversion, ParsedType, print_conversion
from pyopt.dialects.memref.layout import memref_type
from pyopt.dialects.shaped import ElementRead, ShapedForm
from pyopt.ir import Effect, Value
from pyopt.ir.attributes import FALSE
from pyopt.ir.constraints import (
    ANY_MEMREF,
    BOOL,
    I32,
    INDEX,
    MEMREF,
)
from pyopt.ir.fields import Operand, Operands, OptionalProperty, Property, Result
from pyopt.ir.traits import holds
from pyopt.ir.types import (
    AnyMemRefType,
    MemRefType,
    compatible_shapes,
    element_type,
)
from pyopt.syntax import CustomOp, Printer, Reader, Token, ValueRef


class ElementAccess(CustomOp):
    """An op on the element `%memref[%indices]`. Each declares those two fields in its own order."""

    memref: Operand
    indices: Operands

    @property
    def has_index_per_dimension(self) -> bool:
        return len(self.indices) == memref_type(self.memref).rank

    def print_element(self, p: Printer) -> str:
        return f"{p[self.memref]}[{p.join(self.indices)}]"


class _LoadOrStore(ElementAccess):
    nontemporal = OptionalProperty(BOOL)
    alignment = OptionalProperty(ALIGNMENT)

    def print(self, p: Printer) -> str:
        stated = self.properties.get("nontemporal") is not FALSE
        attributes = p.attributes(self, "alignment", *["nontemporal"] * stated)
        return f" {self.print_element(p)}{attributes} : {p[self.memref.type]}"


class Load(_LoadOrStore, ElementRead, name="memref.load"):
    written_types = MemRefType
    traits = (
        holds(
            "result type matches element type of 'memref'",
            lambda op: op.result.type is op.memref.type.element,
        ),
    )

    memref = Operand(MEMREF, Effect.READ)
    indices = Operands(INDEX)
    result = Result()

    def verify_self(self) -> None:
        if not self.has_index_per_dimension:
            raise self.error(
                "incorrect number of indices for load, "
                f"expected {memref_type(self.memref).rank} but got {len(self.indices)}"
            )


class Store(_LoadOrStore, name="memref.store"):
    form = "_MEMREF_STORE"
    traits = (
        holds(
            "type of 'value' matches element type of 'memref'",
            lambda op: op.value.type is op.memref.type.element,
        ),
    )

    value = Operand()
    memref = Operand(MEMREF, Effect.WRITE)
    indices = Operands(INDEX)

    @classmethod
    def create(cls, value: Value, memref: Value, indices: Sequence[Value]) -> Self:
        return cls([value, memref, *indices])

    @classmethod
    def parse(
        cls,
        reader: Reader,
        value: ValueRef,
        ref: ValueRef,
        indices: list[ValueRef],
        typing: ParsedType,
    ) -> Self:
        attributes, type = typing
        operands = reader.values([value, ref], [reader.expect(type, MemRefType).element, type])
        return cls([*operands, *reader.values(indices)], (), attributes)

    def print(self, p: Printer) -> str:
        return f" {p[self.value]},{super().print(p)}"

    def verify_self(self) -> None:
        if not self.has_index_per_dimension:
            raise self.error("store index operand count not equal to memref rank")


class Prefetch(ElementAccess, name="memref.prefetch"):
    form = "_MEMREF_PREFETCH"
    effects = Effect.WRITE  # so that it is never dropped

    is_write = Property(BOOL, "isWrite")
    is_data_cache = Property(BOOL, "isDataCache")
    locality = Property(
        I32.where("whose minimum value is 0 whose maximum value is 3", range(4).__contains__),
        "localityHint",
    )
    memref = Operand(MEMREF)
    indices = Operands(INDEX)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        ref: ValueRef,
        indices: list[ValueRef],
        access: Token,
        locality: int,
        cache: Token,
        typing: ParsedType,
    ) -> Self:
        attributes, type = typing
        memref = reader.value(ref, reader.expect(type, MemRefType))
        if access.value not in ("read", "write"):
            raise reader.error("rw specifier has to be 'read' or 'write'")
        if cache.value not in ("data", "instr"):
            raise reader.error("cache type has to be 'data' or 'instr'")
        return cls.build(
            attributes,
            memref=memref,
            indices=reader.values(indices),
            is_write=access.value == "write",
            locality=locality,
            is_data_cache=cache.value == "data",
        )

    def print(self, p: Printer) -> str:
        access = "write" if self.is_write else "read"
        cache = "data" if self.is_data_cache else "instr"
        hints = f"{access}, locality<{self.locality}>, {cache}"
        return f" {self.print_element(p)}, {hints}{p.attributes(self)} : {p[self.memref.type]}"

    def verify_self(self) -> None:
        if not self.has_index_per_dimension:
            raise self.error("too few indices")


class Copy(ShapedForm, name="memref.copy"):
    form = "_MEMREF_COPY"
    written_types = AnyMemRefType

    source = Operand(ANY_MEMREF, Effect.READ)
    target = Operand(ANY_MEMREF, Effect.WRITE)

    @classmethod
    def parse(
        cls, reader: Reader, source: ValueRef, target: ValueRef, conversion: ParsedConversion
    ) -> Self:
        cls.check_written(reader, *conversion[1:])
        return cls(reader.values([source, target], conversion[1:]), (), conversion[0])

    def print(self, p: Printer) -> str:
        return f" {p.join(self.operands)}{print_conversion(p, self, self.target)}"

    def verify_self(self) -> None:
        if element_type(self.source.type) is not element_type(self.target.type):
            raise self.error("requires the same element type for all operands")
        if not compatible_shapes(self.source.type, self.target.type):
            raise self.error("requires the same shape for all operands")
