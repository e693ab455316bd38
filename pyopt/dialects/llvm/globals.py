"""Global variables, and the addresses of these and of functions."""

from collections.abc import Mapping
from typing import Self

from pyopt.dialects.llvm.attributes import (
    LINKAGES,
    TYPE,
    UNNAMED_ADDRESSES,
    VISIBILITIES,
    opaque_properties,
)
from pyopt.dialects.llvm.constants import string_type
from pyopt.dialects.llvm.function import GlobalValue, Return
from pyopt.dialects.llvm.keywords import print_keywords, read_keywords
from pyopt.dialects.llvm.types import POINTER, PointerType, is_compatible, void
from pyopt.ir import Attribute, Effect, Operation, Region, Type
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, I32, SYMBOL_NAME
from pyopt.ir.attributes import StringAttr, SymbolRefAttr, spell_symbol
from pyopt.ir.fields import Flag, OptionalProperty, Property, Result
from pyopt.ir.symbols import nearest_symbol_table, verify_symbol
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token


@opaque_properties("dbg_exprs externally_initialized target_specific_attrs")
class Global(GlobalValue, name="llvm.mlir.global"):
    """Defines or declares a global variable or constant.

    It starts as its `value`, or as what its region returns. With neither it is external.
    """

    form = "_LLVM_GLOBAL"

    type = Property(TYPE, "global_type")
    value = OptionalProperty(ANY_ATTRIBUTE)
    is_constant = Flag("constant")
    is_thread_local = Flag("thread_local_")
    address_space = Property(I32, "addr_space", 0)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        words: list[Token],
        name: Token,
        value: Attribute | None,
        attributes: Attributes,
        type: Type | None,
        region: Region | None,
    ) -> Self:
        fields = read_keywords(
            reader,
            words,
            linkage=LINKAGES,
            visibility=VISIBILITIES,
            is_thread_local=["thread_local"],
            unnamed_addr=UNNAMED_ADDRESSES,
            is_constant=["constant"],
        )
        if type is None:
            if not isinstance(value, StringAttr):
                raise reader.error("type can only be omitted for string globals")
            type = string_type(value.value)
        region = region or Region()
        return cls.build(
            attributes, sym_name=name.value, value=value, type=type, region=region, **fields
        )

    def print(self, p: Printer) -> str:
        written = "sym_name", "global_type", "value"
        words = "linkage", "visibility_", "thread_local_", "unnamed_addr", "constant"
        shown = {k: v for k, v in self.all_attributes.items() if k not in written + words}
        head = (
            f" {self.linkage}{print_keywords(self, 'visibility')}"
            + " thread_local" * self.is_thread_local
            + print_keywords(self, "unnamed_addr")
            + " constant" * self.is_constant
            + f" {spell_symbol(self.sym_name)}({p[self.value] if self.value else ''})"
            + p.dictionary(shown)
        )
        if isinstance(self.value, StringAttr):
            return head
        return f"{head} : {p[self.type]}{f' {p.region(self.region)}' if self.region.blocks else ''}"

    def verify_self(self) -> None:
        verify_symbol(self)
        if self.type is void or not is_compatible(self.type):
            raise self.error("expects type to be a valid element type for an LLVM global")
        if isinstance(self.value, StringAttr) and self.type is not string_type(self.value.value):
            raise self.error(
                "requires an i8 array type of the length equal to that of the string attribute"
            )
        if self.alignment is not None and self.alignment.bit_count() != 1:
            raise self.error("alignment attribute is not a power of 2", named=False)

    def verify_regions(self) -> None:
        if not self.region.blocks:
            return
        end = self.body.terminator
        if not isinstance(end, Return) or end.value is None:
            raise self.error("initializer region cannot return void")
        if end.value.type is not self.type:
            raise self.error(
                f"initializer region type '{end.value.type}' does not match global type "
                f"'{self.type}'"
            )
        for op in self.body:
            if op.is_registered and op.all_effects():
                raise op.error(
                    "ops with side effects not allowed in global initializers", named=False
                )
        if self.value:
            raise self.error("cannot have both initializer value and region")


class AddressOf(CustomOp, name="llvm.mlir.addressof"):
    """The address of a global or a function."""

    syntax = "$symbol attr-dict `:` type($result)"
    effects = Effect.NONE

    symbol = Property(SYMBOL_NAME, "global_name")
    result = Result(POINTER)

    @property
    def constant_value(self) -> Attribute:
        return SymbolRefAttr(self.symbol)

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        target = symbols.get(self.symbol)
        if not isinstance(target, GlobalValue) and not may_name_an_alias(self):
            raise self.error(
                "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or "
                "'llvm.func' or 'llvm.mlir.ifunc'"
            )
        if isinstance(target, Global) and self.result.type is not PointerType(target.address_space):
            raise self.error(
                "pointer address space must match address space of the referenced global or alias"
            )


def may_name_an_alias(user: Operation) -> bool:
    """Aliases and ifuncs pass through as opaque ops, whose names are not known."""
    table = nearest_symbol_table(user)
    names = ("llvm.mlir.alias", "llvm.mlir.ifunc")
    return table is not None and any(op.name in names for op in table.regions[0].entry)
