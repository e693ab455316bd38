"""Conversions between types. Each is named as in LLVM IR."""

from pyopt.dialects.llvm.attributes import OVERFLOW_SYNTAX, HasOverflow, Overflow, opaque_properties
from pyopt.dialects.llvm.types import AGGREGATE, ANY_TYPE, FLOATS, INTEGERS, POINTERS, PointerType
from pyopt.ir import Effect
from pyopt.ir.fields import Flag, Operand, Result
from pyopt.ir.types import IntegerType, element_type, shape_of
from pyopt.syntax import CustomOp

_NO_AGGREGATE = ANY_TYPE.where(
    "LLVM-compatible non-aggregate type", lambda type: not AGGREGATE.accepts(type)
)
_TYPES = "attr-dict `:` type($operand) `to` type($result)"


class Cast(CustomOp):
    syntax = f"$operand {_TYPES}"
    effects = Effect.NONE

    operand = Operand(INTEGERS)
    result = Result(INTEGERS)


class Extension(Cast):
    def verify_self(self) -> None:
        source, result = self.operand.type, self.result.type
        if bool(shape_of(source)) != bool(shape_of(result)):
            kinds = ("a vector", "an integer") if shape_of(source) else ("an integer", "a vector")
            raise self.error("input type is {} but output type is {}".format(*kinds))
        if shape_of(source) != shape_of(result):
            raise self.error("input and output vectors are of incompatible shape")
        narrow, wide = element_type(source), element_type(result)
        assert isinstance(narrow, IntegerType) and isinstance(wide, IntegerType)
        if wide.width <= narrow.width:
            raise self.error(
                "integer width of the output type is smaller or equal to the integer width of the "
                "input type"
            )


class FromUnsigned(Cast):
    syntax = f"(`nneg` $is_non_negative^)? $operand {_TYPES}"

    is_non_negative = Flag("nonNeg")


class SExt(Extension, name="llvm.sext"):
    """Widens an integer, filling with its sign bit."""


class ZExt(FromUnsigned, Extension, name="llvm.zext"):
    """Widens an integer, filling with zeros."""


class Trunc(Cast, HasOverflow, name="llvm.trunc"):
    """Narrows an integer to its low bits."""

    syntax = f"$operand {OVERFLOW_SYNTAX} {_TYPES}"
    notations = (Overflow,)


class SIToFP(Cast, name="llvm.sitofp"):
    """Converts a signed integer to a float."""

    result = Result(FLOATS)


class UIToFP(FromUnsigned, name="llvm.uitofp"):
    """Converts an unsigned integer to a float."""

    result = Result(FLOATS)


class FPToSI(Cast, name="llvm.fptosi"):
    """Converts a float to a signed integer, rounding toward zero."""

    operand = Operand(FLOATS)


class FPToUI(Cast, name="llvm.fptoui"):
    """Converts a float to an unsigned integer, rounding toward zero."""

    operand = Operand(FLOATS)


class FPExt(Cast, name="llvm.fpext"):
    """Converts a float to a wider format."""

    operand = Operand(FLOATS)
    result = Result(FLOATS)


class FPTrunc(Cast, name="llvm.fptrunc"):
    """Rounds a float to a narrower format."""

    operand = Operand(FLOATS)
    result = Result(FLOATS)


class PtrToInt(Cast, name="llvm.ptrtoint"):
    """Converts a pointer to an integer."""

    operand = Operand(POINTERS)


@opaque_properties("dereferenceable")
class IntToPtr(Cast, name="llvm.inttoptr"):
    """Converts an integer to a pointer."""

    result = Result(POINTERS)


class AddrSpaceCast(Cast, name="llvm.addrspacecast"):
    """Converts a pointer to another address space."""

    operand = Operand(POINTERS)
    result = Result(POINTERS)


class Bitcast(Cast, name="llvm.bitcast"):
    """The same bits, as another type of the same width."""

    operand = Operand(_NO_AGGREGATE)
    result = Result(_NO_AGGREGATE)

    def verify_self(self) -> None:
        source, result = element_type(self.operand.type), element_type(self.result.type)
        if isinstance(source, PointerType) != isinstance(result, PointerType):
            raise self.error("can only cast pointers from and to pointers")
        if isinstance(source, PointerType) and source is not result:
            raise self.error(
                "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
            )
