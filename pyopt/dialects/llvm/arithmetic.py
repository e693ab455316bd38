"""LLVM's instructions on numbers. Each is named as in LLVM IR."""

from pyopt.dialects.llvm.attributes import OVERFLOW_SYNTAX, HasFastMath, HasOverflow, Overflow
from pyopt.dialects.llvm.types import ANY_TYPE, FLOATS, INTEGERS
from pyopt.ir import Effect
from pyopt.ir.fields import Flag, Operand, Result
from pyopt.ir.type_rules import same_operands_and_result_type
from pyopt.syntax import CustomOp


class Arithmetic(CustomOp):
    traits = (same_operands_and_result_type,)
    effects = Effect.NONE


class Binary(Arithmetic):
    syntax = "$lhs `,` $rhs attr-dict `:` type($result)"

    lhs = Operand(INTEGERS)
    rhs = Operand(INTEGERS)
    result = Result(INTEGERS)


class Wrapping(Binary, HasOverflow):
    syntax = f"$lhs `,` $rhs {OVERFLOW_SYNTAX} attr-dict `:` type($result)"
    notations = (Overflow,)


class MayBeExact(Binary):
    syntax = f"(`exact` $is_exact^)? {Binary.syntax}"

    is_exact = Flag("isExact")


class Division(Binary):
    def may_trap(self) -> bool:
        return True


class FloatBinary(Binary, HasFastMath):
    lhs = Operand(FLOATS)
    rhs = Operand(FLOATS)
    result = Result(FLOATS)


class Add(Wrapping, name="llvm.add"):
    """Adds two integers."""

    is_commutative = True


class Mul(Wrapping, name="llvm.mul"):
    """Multiplies two integers."""

    is_commutative = True


class Or(Binary, name="llvm.or"):
    """Bitwise or."""

    syntax = f"(`disjoint` $is_disjoint^)? {Binary.syntax}"

    is_disjoint = Flag("isDisjoint")


# fmt: off
class Sub(Wrapping, name="llvm.sub"):
    """Subtracts one integer from another."""
class Shl(Wrapping, name="llvm.shl"):
    """Shifts bits to the left."""
class UDiv(MayBeExact, Division, name="llvm.udiv"):
    """Unsigned division, rounded down."""
class SDiv(MayBeExact, Division, name="llvm.sdiv"):
    """Signed division, rounded toward zero."""
class URem(Division, name="llvm.urem"):
    """The remainder of an unsigned division."""
class SRem(Division, name="llvm.srem"):
    """The remainder of a signed division, with the sign of the dividend."""
class And(Binary, name="llvm.and"):
    """Bitwise and."""
class XOr(Binary, name="llvm.xor"):
    """Bitwise exclusive or."""
class LShr(MayBeExact, name="llvm.lshr"):
    """Shifts bits to the right, filling with zeros."""
class AShr(MayBeExact, name="llvm.ashr"):
    """Shifts bits to the right, filling with the sign bit."""
class FAdd(FloatBinary, name="llvm.fadd"):
    """Adds two floats."""
class FSub(FloatBinary, name="llvm.fsub"):
    """Subtracts one float from another."""
class FMul(FloatBinary, name="llvm.fmul"):
    """Multiplies two floats."""
class FDiv(FloatBinary, name="llvm.fdiv"):
    """Divides one float by another."""
class FRem(FloatBinary, name="llvm.frem"):
    """The remainder of a division of floats, with the sign of the dividend."""
# fmt: on


class FNeg(Arithmetic, HasFastMath, name="llvm.fneg"):
    """Flips the sign of a float."""

    syntax = "$operand attr-dict `:` type($result)"

    operand = Operand(FLOATS)
    result = Result(FLOATS)


class Freeze(Arithmetic, name="llvm.freeze"):
    """Turns poison into some fixed value, and keeps any other."""

    syntax = FNeg.syntax

    operand = Operand(ANY_TYPE)
    result = Result(ANY_TYPE)
