"""Intrinsics on memory and the stack, and hints to the optimizer."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pyopt.dialects.func.signatures import HasParameters
from pyopt.dialects.llvm.attributes import ALIASING, opaque_properties
from pyopt.dialects.llvm.bundles import HasBundles, bundle_fields
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.dialects.llvm.types import ANY_TYPE, POINTER
from pyopt.ir import Effect, Type
from pyopt.ir.attribute_kinds import BOOL, I32
from pyopt.ir.constraints import I1, SIGNLESS_INTEGER, exactly
from pyopt.ir.fields import Operand, Operands, Property, Result
from pyopt.ir.type_rules import same_operands_and_result_type
from pyopt.ir.types import i8
from pyopt.syntax import Attributes, CustomOp, NoOperandsForm, Printer, Reader, ValueRef


class Effectful(Intrinsic):
    effects = Effect.UNKNOWN


@opaque_properties(ALIASING)
class MemoryIntrinsic(Effectful, HasParameters):
    overloaded_on: ClassVar[Sequence[str]] = ("target", "source", "length")
    immediates = ("is_volatile",)

    target = Operand(POINTER)
    source = Operand(POINTER)
    length = Operand(SIGNLESS_INTEGER)
    is_volatile = Property(BOOL, "isVolatile")


class MemCpy(MemoryIntrinsic, name="llvm.intr.memcpy"):
    """Copies bytes between ranges that do not overlap."""


class MemMove(MemoryIntrinsic, name="llvm.intr.memmove"):
    """Copies bytes between ranges that may overlap."""


class MemSet(MemoryIntrinsic, name="llvm.intr.memset"):
    """Sets a range of bytes to one value."""

    overloaded_on = ("target", "length")

    source = Operand(exactly(i8, "8-bit signless integer"))


class Prefetch(Effectful, name="llvm.intr.prefetch"):
    """Hints that memory will soon be used."""

    overloaded_on = ("address",)
    immediates = ("rw", "hint", "cache")

    address = Operand(POINTER)
    rw = Property(I32)
    hint = Property(I32)
    cache = Property(I32)


class StackSave(Effectful, NoOperandsForm, name="llvm.intr.stacksave"):
    """The current top of the stack."""

    overloaded_on = ("result",)

    result = Result(POINTER)


class OnAddress(Effectful, CustomOp):
    syntax = "$address attr-dict `:` type($address)"
    overloaded_on = ("address",)

    address = Operand(POINTER)


class StackRestore(OnAddress, name="llvm.intr.stackrestore"):
    """Frees the stack back to a saved top."""


class LifetimeStart(OnAddress, name="llvm.intr.lifetime.start"):
    """Marks where stack memory comes into use."""


class LifetimeEnd(OnAddress, name="llvm.intr.lifetime.end"):
    """Marks where stack memory goes out of use."""


class Trap(Effectful, CustomOp, name="llvm.intr.trap"):
    """Stops the program."""

    syntax = "attr-dict"


class Expect(Intrinsic, CustomOp, name="llvm.intr.expect"):
    """Gives its operand, with a hint of its likely value."""

    syntax = "$value `,` $expected attr-dict `:` type($value)"
    traits = (same_operands_and_result_type,)
    overloaded_on = ("value",)

    value = Operand(SIGNLESS_INTEGER)
    expected = Operand(SIGNLESS_INTEGER)
    result = Result(SIGNLESS_INTEGER)


class Assume(Effectful, CustomOp, HasBundles, name="llvm.intr.assume"):
    """Promises that a condition holds."""

    form = "_LLVM_ASSUME"

    condition = Operand(I1)
    bundle_operands = Operands(ANY_TYPE)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        condition: ValueRef,
        bundles: list[Any] | None,
        type: Type,
        attributes: Attributes,
    ) -> Self:
        fields = bundle_fields(bundles)
        return cls.build(attributes, condition=reader.value(condition, type), **fields)

    def print(self, p: Printer) -> str:
        return f" {p[self.condition]}{self.print_bundles(p)} : i1{p.attributes(self)}"

    def verify_self(self) -> None:
        self.verify_bundles()
