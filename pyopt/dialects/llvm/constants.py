"""Values that are known without running anything."""

from typing import ClassVar, Self

from pyopt.dialects.llvm.types import ANY_TYPE, ArrayType, StructType, is_compatible
from pyopt.ir import Attribute, Effect, Type
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE
from pyopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, OpaqueAttr, StringAttr, type_of
from pyopt.ir.elements import ElementsAttr
from pyopt.ir.fields import Property, Result
from pyopt.ir.types import FloatType, IntegerType, VectorType, i8
from pyopt.syntax import CustomOp, NoOperandsForm


class Constant(CustomOp, name="llvm.mlir.constant"):
    """A constant value.

    The type of an integer attribute does not matter: `1 : index` may give an i64.
    """

    syntax = "`(` $value `)` attr-dict `:` type($result)"
    effects = Effect.NONE

    value = Property(ANY_ATTRIBUTE)
    result = Result(ANY_TYPE)

    @property
    def constant_value(self) -> Attribute:
        return self.value

    @classmethod
    def materialize(cls, value: Attribute, type: Type) -> "Self | Placeholder | None":  # type: ignore[override]
        if not is_compatible(type):
            return None
        for kind in Undef, Poison, Zero:
            if value is kind.stands_for:
                return kind((), [type])
        is_number = isinstance(value, IntegerAttr | FloatAttr | ElementsAttr)
        if not is_number or type_of(value) is not type:
            return None
        return cls.build(value=value, result=type)

    def verify_self(self) -> None:
        if problem := _mismatch(self.value, self.result.type):
            raise self.error(problem)


def _mismatch(value: Attribute, type: Type) -> str | None:
    match value, type:
        case StringAttr(), _:
            if type is not (wanted := string_type(value.value)):
                return f"expected array type of {wanted.size} i8 elements for the string constant"
        case ArrayAttr(), StructType():
            if len(value.items) != len(type.members):
                return f"expected array attribute of size {len(type.members)}"
            return next(filter(None, map(_mismatch, value.items, type.members)), None)
        case _, StructType():
            return "expected array attribute for struct type"
        case IntegerAttr(), _:
            return None if isinstance(type, IntegerType) else "expected integer type"
        case FloatAttr(), FloatType() | IntegerType():
            if type is not value.type and type is not IntegerType(value.type.width):
                kind = "float" if isinstance(type, FloatType) else "integer"
                return f"expected {kind} type of width {value.type.width}"
        case ElementsAttr(), ArrayType() | VectorType():
            if value.type.size != (count := _count(type)) and not value.is_splat:
                return (
                    "type and attribute have a different number of elements: "
                    f"{count} vs. {value.type.size}"
                )
        case ElementsAttr(), _:
            return "expected vector or array type"
        case ArrayAttr(), ArrayType():
            if len(value.items) != type.size:
                return (
                    "array attribute size does not match array type size in dimension 0: "
                    f"{len(value.items)} vs. {type.size}"
                )
        case _:
            return "only supports integer, float, string or elements attributes"
    return None


def _count(type: Type) -> int:
    return type.size * _count(type.element) if isinstance(type, ArrayType | VectorType) else 1


def string_type(text: str) -> ArrayType:
    return ArrayType(len(text.encode(errors="surrogateescape")), i8)


class Placeholder(NoOperandsForm):
    """A value of any type that needs no attribute to say what it is."""

    effects = Effect.NONE
    stands_for: ClassVar[Attribute]

    result = Result(ANY_TYPE)

    @property
    def constant_value(self) -> Attribute:
        return self.stands_for


class Undef(Placeholder, name="llvm.mlir.undef"):
    """An undefined value of a type."""

    stands_for = OpaqueAttr("llvm", "undef")


class Poison(Placeholder, name="llvm.mlir.poison"):
    """A poison value, which stands for an undefined result."""

    stands_for = OpaqueAttr("llvm", "poison")


class Zero(Placeholder, name="llvm.mlir.zero"):
    """The value of a type whose bits are all zero."""

    stands_for = OpaqueAttr("llvm", "zero")
