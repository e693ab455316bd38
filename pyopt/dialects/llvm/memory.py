"""Stack slots, addresses, loads and stores."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pyopt.dialects.llvm.attributes import (
    ALIASING,
    ORDERING,
    TYPE,
    Words,
    bit_flags,
    opaque_properties,
)
from pyopt.dialects.llvm.types import (
    ANY_TYPE,
    INTEGERS,
    POINTER,
    POINTERS,
    ArrayType,
    StructType,
    ptr,
)
from pyopt.ir import Effect, Mixed, Type, Value
from pyopt.ir.attribute_kinds import I32_ARRAY, I64, STRING
from pyopt.ir.constraints import SIGNLESS_INTEGER
from pyopt.ir.fields import Flag, Operand, Operands, OptionalProperty, Property, Result
from pyopt.ir.types import VectorType, to_signed
from pyopt.syntax import CustomOp, Notation, Printer, Reader, Token

_DYNAMIC_INDEX = -(2**31)
_INDEX_BITS = 29  # of a constant index


class Alloca(CustomOp, name="llvm.alloca"):
    """Allocates memory on the stack."""

    syntax = """
        (`inalloca` $inalloca^)? $count `x` $element attr-dict
        `:` functional-type(operands, results)
    """
    effects = Effect.ALLOCATE

    count = Operand(SIGNLESS_INTEGER)
    element = Property(TYPE, "elem_type")
    alignment = OptionalProperty(I64, implied=0)
    inalloca = Flag()
    result = Result(POINTER)

    @classmethod
    def create(
        cls, element: Type, count: Value, alignment: int | None = None, pointer: Type = ptr
    ) -> Self:
        return cls.build(element=element, count=count, alignment=alignment, result=pointer)


class NoWrap(Words):
    bits = {"inbounds": 3, "nusw": 2, "nuw": 4}  # noqa: RUF012
    rule = 'NAME ("|" NAME)*'

    def read(self, reader: Reader, *words: Token) -> list[str]:
        return self.checked(reader, words)

    def write(self, p: Printer, words: Sequence[str]) -> str:
        return "|".join(words)


class Indices(Notation):
    rule = "list{mixed}"

    def read(self, reader: Reader, items: list[Any]) -> tuple[list[Any], list[int]]:
        if any(isinstance(item, int) and not fits_as_constant(item) for item in items):
            raise reader.error(f"a constant index must fit in {_INDEX_BITS} bits")
        return split_indices(items)

    def write(self, p: Printer, values: Sequence[Value], raw: Sequence[int]) -> str:
        return p.mixed(_join(values, raw))


def fits_as_constant(index: int) -> bool:
    return index == to_signed(index, _INDEX_BITS)


def split_indices(items: Sequence[Any]) -> tuple[list[Any], list[int]]:
    raw = [item if isinstance(item, int) else _DYNAMIC_INDEX for item in items]
    return [item for item in items if not isinstance(item, int)], raw


def _join(values: Sequence[Value], raw: Sequence[int]) -> list[Mixed]:
    remaining = iter(values)
    return [next(remaining) if item == _DYNAMIC_INDEX else item for item in raw]


class GetElementPtr(CustomOp, name="llvm.getelementptr"):
    """Computes the address of an element or a member."""

    syntax = """
        (custom<NoWrap>($no_wrap)^)? $base `[` custom<Indices>($dynamic_indices, $raw_indices) `]`
        attr-dict `:` functional-type(operands, results) `,` $element
    """
    notations = (NoWrap, Indices)
    effects = Effect.NONE

    base = Operand(POINTERS)
    dynamic_indices = Operands(INTEGERS)
    raw_indices = Property(I32_ARRAY, "rawConstantIndices")
    element = Property(TYPE, "elem_type")
    no_wrap = Property[Sequence[str]](bit_flags(NoWrap.bits), "noWrapFlags", ())
    result = Result(POINTERS)

    @classmethod
    def create(
        cls,
        base: Value,
        element: Type,
        indices: Sequence[Mixed],
        no_wrap: Sequence[str] = (),
        result: Type | None = None,
    ) -> Self:
        values, raw = split_indices(indices)
        return cls.build(
            base=base,
            dynamic_indices=values,
            raw_indices=raw,
            element=element,
            no_wrap=no_wrap,
            result=result or base.type,
        )

    @property
    def indices(self) -> list[Mixed]:
        return _join(self.dynamic_indices, self.raw_indices)

    def verify_self(self) -> None:
        if self.raw_indices.count(_DYNAMIC_INDEX) != len(self.operands) - 1:
            raise self.error(
                "expected as many dynamic indices as specified in 'rawConstantIndices'"
            )
        type = self.element
        for number, index in enumerate(self.raw_indices[1:], 1):
            if isinstance(type, ArrayType | VectorType):
                type = type.element
            elif not isinstance(type, StructType):
                raise self.error(f"type '{type}' cannot be indexed (index #{number})")
            elif index == _DYNAMIC_INDEX:
                raise self.error(f"expected index {number} indexing a struct to be constant")
            elif not 0 <= index < len(type.members):
                raise self.error(f"index {number} indexing a struct is out of bounds")
            else:
                type = type.members[index]


SCOPE_SYNTAX = "(`syncscope` `(` $syncscope^ `)`)?"
_ATOMIC_SYNTAX = f"(`atomic` {SCOPE_SYNTAX} $ordering^)?"


@opaque_properties(ALIASING)
class PointerAccess(CustomOp):
    alignment = OptionalProperty(I64)
    is_volatile = Flag("volatile_")
    syncscope = OptionalProperty(STRING)


class PlainAccess(PointerAccess):
    """A load or a store."""

    forbidden_orderings: ClassVar[Sequence[str]]

    ordering = Property(ORDERING, default="not_atomic")
    is_nontemporal = Flag("nontemporal")
    is_invariant_group = Flag("invariantGroup")

    def own_effects(self) -> Effect:
        is_ordered = self.is_volatile or self.ordering not in ("not_atomic", "unordered")
        return Effect.READ | Effect.WRITE if is_ordered else self.effects

    def verify_self(self) -> None:
        if (ordering := self.ordering) == "not_atomic":
            if self.syncscope is not None:
                raise self.error("expected syncscope to be null for non-atomic access")
        elif ordering in self.forbidden_orderings:
            raise self.error(f"unsupported ordering '{ordering}'")
        elif self.alignment is None:
            raise self.error("expected alignment for atomic access")


@opaque_properties("dereferenceable")
class Load(PlainAccess, name="llvm.load"):
    """Reads a value through a pointer."""

    syntax = f"""
        (`volatile` $is_volatile^)? $address {_ATOMIC_SYNTAX} (`invariant` $is_invariant^)?
        (`invariant_group` $is_invariant_group^)? attr-dict `:` type($address) `->` type($result)
    """
    effects = Effect.READ
    forbidden_orderings = ("release", "acq_rel")

    address = Operand(POINTER)
    is_invariant = Flag("invariant")
    result = Result(ANY_TYPE)


class Store(PlainAccess, name="llvm.store"):
    """Writes a value through a pointer."""

    syntax = f"""
        (`volatile` $is_volatile^)? $value `,` $address {_ATOMIC_SYNTAX}
        (`invariant_group` $is_invariant_group^)? attr-dict `:` type($value) `,` type($address)
    """
    effects = Effect.WRITE
    forbidden_orderings = ("acquire", "acq_rel")

    value = Operand(ANY_TYPE)
    address = Operand(POINTER)
