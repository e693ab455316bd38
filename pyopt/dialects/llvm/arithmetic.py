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
    is_commutative = True


class Mul(Wrapping, name="llvm.mul"):
    is_commutative = True


class Or(Binary, name="llvm.or"):
    syntax = f"(`disjoint` $is_disjoint^)? {Binary.syntax}"

    is_disjoint = Flag("isDisjoint")


# fmt: off
class Sub(Wrapping, name="llvm.sub"): ...
class Shl(Wrapping, name="llvm.shl"): ...
class UDiv(MayBeExact, Division, name="llvm.udiv"): ...
class SDiv(MayBeExact, Division, name="llvm.sdiv"): ...
class URem(Division, name="llvm.urem"): ...
class SRem(Division, name="llvm.srem"): ...
class And(Binary, name="llvm.and"): ...
class XOr(Binary, name="llvm.xor"): ...
class LShr(MayBeExact, name="llvm.lshr"): ...
class AShr(MayBeExact, name="llvm.ashr"): ...
class FAdd(FloatBinary, name="llvm.fadd"): ...
class FSub(FloatBinary, name="llvm.fsub"): ...
class FMul(FloatBinary, name="llvm.fmul"): ...
class FDiv(FloatBinary, name="llvm.fdiv"): ...
class FRem(FloatBinary, name="llvm.frem"): ...
# fmt: on


class FNeg(Arithmetic, HasFastMath, name="llvm.fneg"):
    syntax = "$operand attr-dict `:` type($result)"

    operand = Operand(FLOATS)
    result = Result(FLOATS)


class Freeze(Arithmetic, name="llvm.freeze"):
    syntax = FNeg.syntax

    operand = Operand(ANY_TYPE)
    result = Result(ANY_TYPE)
