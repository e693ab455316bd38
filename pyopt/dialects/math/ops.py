"""Elementary functions, rounding, bit counting, and tests of what kind a float is."""

from collections.abc import Sequence

from pyopt.dialects.arith.families import (
    BOOL_LIKE,
    FLOAT_LIKE,
    GIVES_BOOLEANS,
    INTEGER_LIKE,
    FloatBinary,
    FloatUnary,
    IntegerBinary,
    IntegerUnary,
    WithFastMath,
)
from pyopt.dialects.arith.options import FAST_MATH_CLAUSE
from pyopt.ir.fields import Operand, Result
from pyopt.ir.traits import elementwise, same_operands_and_result_shape
from pyopt.ir.type_rules import all_types_match, derived
from pyopt.ir.types import i1, with_element


class AbsF(FloatUnary, name="math.absf"):
    """The absolute value of a float."""


class Ceil(FloatUnary, name="math.ceil"):
    """The ceiling of a float."""


class Floor(FloatUnary, name="math.floor"):
    """The floor of a float."""


class Trunc(FloatUnary, name="math.trunc"):
    """Rounds a float to a whole number, toward zero."""


class Round(FloatUnary, name="math.round"):
    """Rounds a float to a whole number, with ties away from zero."""


class RoundEven(FloatUnary, name="math.roundeven"):
    """Rounds a float to a whole number, with ties to even."""


class Sqrt(FloatUnary, name="math.sqrt"):
    """The square root of a float."""


class Rsqrt(FloatUnary, name="math.rsqrt"):
    """The reciprocal square root of a float."""


class Cbrt(FloatUnary, name="math.cbrt"):
    """The cube root of a float."""


class Exp(FloatUnary, name="math.exp"):
    """The exponential of a float."""


class Exp2(FloatUnary, name="math.exp2"):
    """The base-2 exponential of a float."""


class ExpM1(FloatUnary, name="math.expm1"):
    """`exp(x) - 1`, accurate near zero."""


class Log(FloatUnary, name="math.log"):
    """The natural logarithm of a float."""


class Log2(FloatUnary, name="math.log2"):
    """The base-2 logarithm of a float."""


class Log10(FloatUnary, name="math.log10"):
    """The base-10 logarithm of a float."""


class Log1p(FloatUnary, name="math.log1p"):
    """`log(1 + x)`, accurate near zero."""


class Erf(FloatUnary, name="math.erf"):
    """The error function of a float."""


class Erfc(FloatUnary, name="math.erfc"):
    """The complementary error function of a float."""


class Sin(FloatUnary, name="math.sin"):
    """The sine of a float."""


class Cos(FloatUnary, name="math.cos"):
    """The cosine of a float."""


class Tan(FloatUnary, name="math.tan"):
    """The tangent of a float."""


class Asin(FloatUnary, name="math.asin"):
    """The arc sine of a float."""


class Acos(FloatUnary, name="math.acos"):
    """The arc cosine of a float."""


class Atan(FloatUnary, name="math.atan"):
    """The arc tangent of a float."""


class Sinh(FloatUnary, name="math.sinh"):
    """The hyperbolic sine of a float."""


class Cosh(FloatUnary, name="math.cosh"):
    """The hyperbolic cosine of a float."""


class Tanh(FloatUnary, name="math.tanh"):
    """The hyperbolic tangent of a float."""


class Asinh(FloatUnary, name="math.asinh"):
    """The inverse hyperbolic sine of a float."""


class Acosh(FloatUnary, name="math.acosh"):
    """The inverse hyperbolic cosine of a float."""


class Atanh(FloatUnary, name="math.atanh"):
    """The inverse hyperbolic tangent of a float."""


class Atan2(FloatBinary, name="math.atan2"):
    """The angle of the point whose y is the first operand and x the second."""


class CopySign(FloatBinary, name="math.copysign"):
    """The first float's magnitude with the second's sign."""


class PowF(FloatBinary, name="math.powf"):
    """A float to the power of a float."""


class AbsI(IntegerUnary, name="math.absi"):
    """The absolute value of an integer."""


class CountLeadingZeros(IntegerUnary, name="math.ctlz"):
    """Counts an integer's leading zero bits."""


class CountTrailingZeros(IntegerUnary, name="math.cttz"):
    """Counts an integer's trailing zero bits."""


class CtPop(IntegerUnary, name="math.ctpop"):
    """Counts the bits that are set in an integer."""


class IPowI(IntegerBinary, name="math.ipowi"):
    """An integer to the power of an integer."""


class FPowI(FloatBinary, name="math.fpowi"):
    """A float to the power of an integer."""

    syntax = f"$lhs `,` $rhs {FAST_MATH_CLAUSE} attr-dict `:` type($lhs) `,` type($rhs)"
    traits = (all_types_match("lhs", "result"), same_operands_and_result_shape, elementwise)

    rhs = Operand(INTEGER_LIKE)


class Fma(WithFastMath, name="math.fma"):
    """`a * b + c`, rounded once."""

    syntax = f"$a `,` $b `,` $c {FAST_MATH_CLAUSE} attr-dict `:` type($result)"

    a = Operand(FLOAT_LIKE)
    b = Operand(FLOAT_LIKE)
    c = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class ClampF(WithFastMath, name="math.clampf"):
    """Limits a float to a range."""

    syntax = f"$value `to` ` ` `[` $min `,` $max `]` {FAST_MATH_CLAUSE} attr-dict `:` type($result)"

    value = Operand(FLOAT_LIKE)
    min = Operand(FLOAT_LIKE)
    max = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class Sincos(WithFastMath, name="math.sincos"):
    """The sine and the cosine of a float."""

    syntax = f"$operand {FAST_MATH_CLAUSE} attr-dict `:` type($operand)"
    traits = (all_types_match("operand", "sin", "cos"), elementwise)

    operand = Operand(FLOAT_LIKE)
    sin = Result(FLOAT_LIKE)
    cos = Result(FLOAT_LIKE)

    def result_names(self) -> Sequence[str]:
        return "sin", "cos"


class Classification(WithFastMath):
    syntax = "$operand attr-dict `:` type($operand)"
    traits = (
        derived(GIVES_BOOLEANS, result=lambda operand: with_element(operand, i1)),
        elementwise,
    )

    operand = Operand(FLOAT_LIKE)
    result = Result(BOOL_LIKE)


class IsFinite(Classification, name="math.isfinite"):
    """Whether a float is neither infinite nor NaN."""


class IsInf(Classification, name="math.isinf"):
    """Whether a float is infinite."""


class IsNaN(Classification, name="math.isnan"):
    """Whether a float is NaN."""


class IsNormal(Classification, name="math.isnormal"):
    """Whether a float is finite, and neither zero nor subnormal."""
