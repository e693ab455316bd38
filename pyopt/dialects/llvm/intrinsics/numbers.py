"""Intrinsics on numbers, which also map over vectors."""

from pyopt.dialects.llvm.attributes import HasFastMath
from pyopt.dialects.llvm.comparisons import BOOLEANS
from pyopt.dialects.llvm.intrinsics.base import CallForm, Intrinsic
from pyopt.dialects.llvm.types import AGGREGATE, FLOATS, INTEGERS
from pyopt.ir.attribute_kinds import BOOL, I32, numbered_cases
from pyopt.ir.constraints import SIGNLESS_INTEGER
from pyopt.ir.fields import Operand, Property, Result
from pyopt.ir.type_rules import same_operands_and_result_type, same_type_operands
from pyopt.syntax import CustomOp


class Uniform(Intrinsic):
    """Its operands and its result have one type."""

    traits = (same_operands_and_result_type,)
    overloaded_on = ("result",)

    operand = Operand(INTEGERS)
    result = Result(INTEGERS)


class IntegerUnary(Uniform, CallForm): ...


class IntegerBinary(IntegerUnary):
    second = Operand(INTEGERS)


class IntegerTernary(IntegerBinary):
    third = Operand(INTEGERS)


class FloatUnary(Uniform, CallForm, HasFastMath):
    operand = Operand(FLOATS)
    result = Result(FLOATS)


class _FloatBinary(FloatUnary):
    second = Operand(FLOATS)


class FloatTernary(_FloatBinary):
    third = Operand(FLOATS)


class ZeroCount(Uniform):
    immediates = ("is_zero_poison",)

    is_zero_poison = Property(BOOL)


class WithOverflow(Intrinsic):
    """Gives the wrapped result, and whether it has wrapped."""

    traits = (same_type_operands,)
    overloaded_on = ("lhs",)

    lhs = Operand(INTEGERS)
    rhs = Operand(INTEGERS)
    result = Result(AGGREGATE)


class Rounding(Intrinsic, CallForm):
    overloaded_on = ("result", "operand")

    operand = Operand(FLOATS)
    result = Result(INTEGERS)


class WithExponent(Intrinsic, CallForm, HasFastMath):
    overloaded_on = ("operand", "exponent")

    operand = Operand(FLOATS)
    exponent = Operand(SIGNLESS_INTEGER)
    result = Result(FLOATS)


# fmt: off
class FAbs(FloatUnary, name="llvm.intr.fabs"):
    """The absolute value of a float."""
class Ceil(FloatUnary, name="llvm.intr.ceil"):
    """The ceiling of a float."""
class Floor(FloatUnary, name="llvm.intr.floor"):
    """The floor of a float."""
class Round(FloatUnary, name="llvm.intr.round"):
    """Rounds a float to a whole number, with ties away from zero."""
class RoundEven(FloatUnary, name="llvm.intr.roundeven"):
    """Rounds a float to a whole number, with ties to even."""
class FTrunc(FloatUnary, name="llvm.intr.trunc"):
    """Rounds a float to a whole number, toward zero."""
class Rint(FloatUnary, name="llvm.intr.rint"):
    """Rounds a float to a whole number, in the current rounding mode."""
class NearbyInt(FloatUnary, name="llvm.intr.nearbyint"):
    """Rounds a float to a whole number, in the current rounding mode."""
class Sqrt(FloatUnary, name="llvm.intr.sqrt"):
    """The square root of a float."""
class Exp(FloatUnary, name="llvm.intr.exp"):
    """The exponential of a float."""
class Exp2(FloatUnary, name="llvm.intr.exp2"):
    """The base-2 exponential of a float."""
class Exp10(FloatUnary, name="llvm.intr.exp10"):
    """The base-10 exponential of a float."""
class Log(FloatUnary, name="llvm.intr.log"):
    """The natural logarithm of a float."""
class Log2(FloatUnary, name="llvm.intr.log2"):
    """The base-2 logarithm of a float."""
class Log10(FloatUnary, name="llvm.intr.log10"):
    """The base-10 logarithm of a float."""
class Sin(FloatUnary, name="llvm.intr.sin"):
    """The sine of a float."""
class Cos(FloatUnary, name="llvm.intr.cos"):
    """The cosine of a float."""
class Tan(FloatUnary, name="llvm.intr.tan"):
    """The tangent of a float."""
class ASin(FloatUnary, name="llvm.intr.asin"):
    """The arc sine of a float."""
class ACos(FloatUnary, name="llvm.intr.acos"):
    """The arc cosine of a float."""
class ATan(FloatUnary, name="llvm.intr.atan"):
    """The arc tangent of a float."""
class Sinh(FloatUnary, name="llvm.intr.sinh"):
    """The hyperbolic sine of a float."""
class Cosh(FloatUnary, name="llvm.intr.cosh"):
    """The hyperbolic cosine of a float."""
class Tanh(FloatUnary, name="llvm.intr.tanh"):
    """The hyperbolic tangent of a float."""
class ATan2(_FloatBinary, name="llvm.intr.atan2"):
    """The angle of the point whose y is the first operand and x the second."""
class CopySign(_FloatBinary, name="llvm.intr.copysign"):
    """The first float's magnitude with the second's sign."""
class Pow(_FloatBinary, name="llvm.intr.pow"):
    """A float to the power of a float."""
class MaxNum(_FloatBinary, name="llvm.intr.maxnum"):
    """The greater of two floats. If one is NaN, it gives the other."""
class MinNum(_FloatBinary, name="llvm.intr.minnum"):
    """The lesser of two floats. If one is NaN, it gives the other."""
class Maximum(_FloatBinary, name="llvm.intr.maximum"):
    """The greater of two floats, or NaN if either is NaN."""
class Minimum(_FloatBinary, name="llvm.intr.minimum"):
    """The lesser of two floats, or NaN if either is NaN."""
class FMA(FloatTernary, name="llvm.intr.fma"):
    """`a * b + c`, rounded once."""
class FMulAdd(FloatTernary, name="llvm.intr.fmuladd"):
    """`a * b + c`, which may be rounded once or twice."""
class PowI(WithExponent, name="llvm.intr.powi"):
    """A float to the power of an integer."""
class LdExp(WithExponent, name="llvm.intr.ldexp"):
    """A float times two to an integer power."""
class LRound(Rounding, name="llvm.intr.lround"):
    """Converts a float to the nearest integer, with ties away from zero."""
class LLRound(Rounding, name="llvm.intr.llround"):
    """Converts a float to the nearest integer, with ties away from zero."""
class LRint(Rounding, name="llvm.intr.lrint"):
    """Converts a float to an integer, in the current rounding mode."""
class LLRint(Rounding, name="llvm.intr.llrint"):
    """Converts a float to an integer, in the current rounding mode."""
class CtPop(IntegerUnary, name="llvm.intr.ctpop"):
    """Counts the bits that are set in an integer."""
class BitReverse(IntegerUnary, name="llvm.intr.bitreverse"):
    """Reverses the bits of an integer."""
class BSwap(IntegerUnary, name="llvm.intr.bswap"):
    """Reverses the bytes of an integer."""
class Ctlz(ZeroCount, name="llvm.intr.ctlz"):
    """Counts an integer's leading zero bits."""
class Cttz(ZeroCount, name="llvm.intr.cttz"):
    """Counts an integer's trailing zero bits."""
class SMax(IntegerBinary, name="llvm.intr.smax"):
    """The greater of two signed numbers."""
class SMin(IntegerBinary, name="llvm.intr.smin"):
    """The lesser of two signed numbers."""
class UMax(IntegerBinary, name="llvm.intr.umax"):
    """The greater of two unsigned numbers."""
class UMin(IntegerBinary, name="llvm.intr.umin"):
    """The lesser of two unsigned numbers."""
class SAddSat(IntegerBinary, name="llvm.intr.sadd.sat"):
    """The signed sum, clamped to the type's range."""
class UAddSat(IntegerBinary, name="llvm.intr.uadd.sat"):
    """The unsigned sum, clamped to the type's range."""
class SSubSat(IntegerBinary, name="llvm.intr.ssub.sat"):
    """The signed difference, clamped to the type's range."""
class USubSat(IntegerBinary, name="llvm.intr.usub.sat"):
    """The unsigned difference, clamped to the type's range."""
class FShl(IntegerTernary, name="llvm.intr.fshl"):
    """Shifts two joined integers left, and gives the high half."""
class FShr(IntegerTernary, name="llvm.intr.fshr"):
    """Shifts two joined integers right, and gives the low half."""
class SAddWithOverflow(WithOverflow, name="llvm.intr.sadd.with.overflow"):
    """The signed sum, and whether it overflowed."""
class UAddWithOverflow(WithOverflow, name="llvm.intr.uadd.with.overflow"):
    """The unsigned sum, and whether it overflowed."""
class SSubWithOverflow(WithOverflow, name="llvm.intr.ssub.with.overflow"):
    """The signed difference, and whether it overflowed."""
class USubWithOverflow(WithOverflow, name="llvm.intr.usub.with.overflow"):
    """The unsigned difference, and whether it overflowed."""
class SMulWithOverflow(WithOverflow, name="llvm.intr.smul.with.overflow"):
    """The signed product, and whether it overflowed."""
class UMulWithOverflow(WithOverflow, name="llvm.intr.umul.with.overflow"):
    """The unsigned product, and whether it overflowed."""
# fmt: on


class Abs(Uniform, name="llvm.intr.abs"):
    """The absolute value of an integer."""

    immediates = ("is_int_min_poison",)

    is_int_min_poison = Property(BOOL)


class IsFPClass(Intrinsic, name="llvm.intr.is.fpclass"):
    """Whether a float is in one of some classes, such as NaN."""

    overloaded_on = ("operand",)
    immediates = ("classes",)

    operand = Operand(FLOATS)
    classes = Property(I32, "bit")
    result = Result(BOOLEANS)


class SinCos(Intrinsic, CallForm, HasFastMath, name="llvm.intr.sincos"):
    """The sine and the cosine of a float."""

    overloaded_on = ("operand",)

    operand = Operand(FLOATS)
    result = Result(AGGREGATE)


class ConstrainedFPTrunc(Intrinsic, CustomOp, name="llvm.intr.experimental.constrained.fptrunc"):
    """Narrows a float in a given rounding mode.

    LLVM takes its two properties as metadata: `!"round.upward"` and `!"fpexcept.ignore"`.
    """

    syntax = "$operand $rounding $exceptions attr-dict `:` type($operand) `to` type($result)"
    overloaded_on = ("result", "operand")

    operand = Operand(FLOATS)
    rounding = Property(
        numbered_cases(
            ("towardzero", "tonearest", "upward", "downward", "tonearestaway", "", "", "dynamic")
        ),
        "roundingmode",
    )
    exceptions = Property(numbered_cases(("ignore", "maytrap", "strict")), "fpExceptionBehavior")
    result = Result(FLOATS)
