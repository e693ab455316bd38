"""LLVM's own types. Inside one another they are written without `!llvm.`"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Final, Self

from pyopt.ir import Type
from pyopt.ir.constraints import FLOAT, SIGNLESS_INTEGER, TypeConstraint, instance_of
from pyopt.ir.data_layout import Aggregate, Footprint, array_footprint, struct_footprint
from pyopt.ir.spelling import Speller, quoted
from pyopt.ir.types import FloatType, IntegerType, OpaqueType, VectorType
from pyopt.syntax import DialectType, Reader, StringToken, Token, rule

_FLOATS = ("bf16", "f16", "f32", "f64", "f80", "f128")


class LLVMType(DialectType):
    @classmethod
    def parse(cls, reader: Reader, fields: Sequence[Any] = ()) -> Self:
        try:
            return reader.within_limits(cls(*fields))
        except ValueError as error:
            raise reader.error(str(error)) from None


def _spell(p: Speller, *types: Type) -> str:
    return ", ".join([p[type].removeprefix("!llvm.") for type in types])


class VoidType(LLVMType, name="llvm.void"):
    syntax = ""


class PointerType(LLVMType, name="llvm.ptr"):
    form = "_LLVM_POINTER"
    fits_in_vector = True

    address_space: int = 0

    def spell_fields(self, p: Speller) -> str:
        return f"<{self.address_space}>" if self.address_space else ""


class ArrayType(LLVMType, Aggregate, name="llvm.array"):
    form = "_LLVM_ARRAY"

    size: int
    element: Type

    def verify(self) -> None:
        if not _can_be_member(self.element):
            raise ValueError(f"invalid array element type: '{self.element}'")

    def footprint(self) -> Footprint:
        return array_footprint(self.element, self.size)

    def spell_fields(self, p: Speller) -> str:
        return f"<{self.size} x {_spell(p, self.element)}>"


class StructType(LLVMType, Aggregate, name="llvm.struct"):
    form = "_LLVM_STRUCT"

    members: tuple[Type, ...]
    is_packed: bool = False
    identifier: str | None = None
    is_opaque: bool = False

    def verify(self) -> None:
        for member in self.members:
            if not _can_be_member(member):
                raise ValueError(f"invalid LLVM structure element type: '{member}'")

    def footprint(self) -> Footprint:
        return struct_footprint(self.members, self.is_packed)

    def spell_fields(self, p: Speller) -> str:
        name = "" if self.identifier is None else f"{quoted(self.identifier)}, "
        members = f"{'packed ' * self.is_packed}({_spell(p, *self.members)})"
        return f"<{name}{'opaque' if self.is_opaque else members}>"


class FunctionType(LLVMType, name="llvm.func"):
    form = "_LLVM_SIGNATURE"

    result: Type  # `void` for none
    inputs: tuple[Type, ...] = ()
    is_variadic: bool = False

    @property
    def results(self) -> tuple[Type, ...]:
        return () if self.result is void else (self.result,)

    def verify(self) -> None:
        if isinstance(self.result, FunctionType):
            raise ValueError(f"invalid function result type: '{self.result}'")
        for each in self.inputs:
            if not _can_be_member(each):
                raise ValueError(f"invalid function argument type: '{each}'")

    def spell_fields(self, p: Speller) -> str:
        inputs = [_spell(p, each) for each in self.inputs] + ["..."] * self.is_variadic
        return f"<{_spell(p, self.result)} ({', '.join(inputs)})>"


void: Final = VoidType()
ptr: Final = PointerType()


def _can_be_member(type: Type) -> bool:
    return not isinstance(type, VoidType | FunctionType)


@cache
def is_compatible(type: Type) -> bool:
    """Whether LLVM IR has the type."""
    match type:
        case IntegerType():
            return not type.signedness
        case FloatType():
            return type.name in _FLOATS
        case VectorType():
            return type.rank == 1 and is_compatible(type.element)
        case LLVMType():
            return all(is_compatible(part) for part in type.parts())
    return isinstance(type, OpaqueType) and type.dialect == "llvm"


def member_at(type: Type, position: Sequence[int]) -> Type | None:
    """The type that these indices lead to in nested structs and arrays, if they fit."""
    for index in position:
        if isinstance(type, StructType) and 0 <= index < len(type.members):
            type = type.members[index]
        elif isinstance(type, ArrayType) and 0 <= index < type.size:
            type = type.element
        else:
            return None
    return type


def vector_of(element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"LLVM dialect-compatible vector of {element.description}",
        lambda type: (
            isinstance(type, VectorType) and type.rank == 1 and element.accepts(type.element)
        ),
    )


def scalar_or_vector_of(element: TypeConstraint) -> TypeConstraint:
    return element | vector_of(element)


ANY_TYPE = TypeConstraint("LLVM dialect-compatible type", is_compatible)
POINTER = instance_of(PointerType, "LLVM pointer type")
AGGREGATE = TypeConstraint(
    "LLVM aggregate type", lambda type: isinstance(type, StructType | ArrayType)
)
VECTOR = vector_of(ANY_TYPE).called("LLVM dialect-compatible vector type")
REAL = ANY_TYPE.where("floating point LLVM type", FLOAT.accepts)
INTEGERS = scalar_or_vector_of(SIGNLESS_INTEGER)
FLOATS = scalar_or_vector_of(REAL)
POINTERS = scalar_or_vector_of(POINTER)


# Each of these rules gives a type's fields, whether its name was written in full or not.


@rule
def llvm_pointer(reader: Reader, address_space: int | None) -> tuple[int]:
    return (address_space or 0,)


@rule
def llvm_array(reader: Reader, shape: Token, element: Type) -> tuple[int, Type]:
    sizes = shape.value.split(b"x")[:-1]
    if len(sizes) != 1 or not sizes[0].strip().isdigit():
        raise reader.error("expected ? x <type>")
    return int(sizes[0]), element


@rule
def llvm_struct(
    reader: Reader, name: StringToken | None, packed: object, members: list[Type] | None
) -> tuple[Any, ...]:
    return tuple(members or ()), bool(packed), name.text if name else None


@rule
def llvm_opaque_struct(reader: Reader, name: StringToken) -> tuple[Any, ...]:
    return (), False, name.text, True


@rule
def llvm_signature(reader: Reader, result: Type, inputs: list[Any] | None) -> tuple[Any, ...]:
    inputs, is_variadic = without_ellipsis(reader, inputs)
    return result, tuple(inputs), is_variadic


def without_ellipsis(reader: Reader, items: list[Any] | None) -> tuple[list[Any], bool]:
    """The items before a `...`, and whether there is one."""
    fixed = [item for item in items or () if item is not Ellipsis]
    if Ellipsis in (items or ())[:-1]:
        raise reader.error("variadic arguments must be in the end of the argument list")
    return fixed, len(fixed) < len(items or ())


@rule
def llvm_ellipsis(reader: Reader) -> object:
    return Ellipsis


@rule
def llvm_nested_pointer(reader: Reader, fields: Sequence[Any]) -> Type:
    return PointerType.parse(reader, fields)


@rule
def llvm_nested_array(reader: Reader, fields: Sequence[Any]) -> Type:
    return ArrayType.parse(reader, fields)


@rule
def llvm_nested_struct(reader: Reader, fields: Sequence[Any]) -> Type:
    return StructType.parse(reader, fields)


@rule
def llvm_nested_signature(reader: Reader, fields: Sequence[Any]) -> Type:
    return FunctionType.parse(reader, fields)


@rule
def llvm_other(reader: Reader, word: Token, parameters: list[Any] | None) -> Type:
    """`void`, or what passes through: `token`, `target<"a", i32, 1>`."""
    if word.value == "void":
        return void
    texts = [
        quoted(each.text) if isinstance(each, StringToken) else str(each).removeprefix("!llvm.")
        for each in parameters or ()
    ]
    return OpaqueType("llvm", word.value + (f"<{', '.join(texts)}>" if texts else ""))


@rule
def llvm_recursion(reader: Reader, name: StringToken) -> Type:
    """An identified struct inside itself."""
    return OpaqueType("llvm", f"struct<{quoted(name.text)}>")
