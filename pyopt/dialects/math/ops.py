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
    pass


class Ceil(FloatUnary, name="math.ceil"):
    pass


class Floor(FloatUnary, name="math.floor"):
    pass


class Trunc(FloatUnary, name="math.trunc"):
    pass


class Round(FloatUnary, name="math.round"):
    """Ties go away from zero."""


class RoundEven(FloatUnary, name="math.roundeven"):
    pass


class Sqrt(FloatUnary, name="math.sqrt"):
    pass


class Rsqrt(FloatUnary, name="math.rsqrt"):
    pass


class Cbrt(FloatUnary, name="math.cbrt"):
    pass


class Exp(FloatUnary, name="math.exp"):
    pass


class Exp2(FloatUnary, name="math.exp2"):
    pass


class ExpM1(FloatUnary, name="math.expm1"):
    pass


class Log(FloatUnary, name="math.log"):
    pass


class Log2(FloatUnary, name="math.log2"):
    pass


class Log10(FloatUnary, name="math.log10"):
    pass


class Log1p(FloatUnary, name="math.log1p"):
    pass


class Erf(FloatUnary, name="math.erf"):
    pass


class Erfc(FloatUnary, name="math.erfc"):
    pass


class Sin(FloatUnary, name="math.sin"):
    pass


class Cos(FloatUnary, name="math.cos"):
    pass


class Tan(FloatUnary, name="math.tan"):
    pass


class Asin(FloatUnary, name="math.asin"):
    pass


class Acos(FloatUnary, name="math.acos"):
    pass


class Atan(FloatUnary, name="math.atan"):
    pass


class Sinh(FloatUnary, name="math.sinh"):
    pass


class Cosh(FloatUnary, name="math.cosh"):
    pass


class Tanh(FloatUnary, name="math.tanh"):
    pass


class Asinh(FloatUnary, name="math.asinh"):
    pass


class Acosh(FloatUnary, name="math.acosh"):
    pass


class Atanh(FloatUnary, name="math.atanh"):
    pass


class Atan2(FloatBinary, name="math.atan2"):
    pass


class CopySign(FloatBinary, name="math.copysign"):
    pass


class PowF(FloatBinary, name="math.powf"):
    pass


class AbsI(IntegerUnary, name="math.absi"):
    pass


class CountLeadingZeros(IntegerUnary, name="math.ctlz"):
    pass


class CountTrailingZeros(IntegerUnary, name="math.cttz"):
    pass


class CtPop(IntegerUnary, name="math.ctpop"):
    pass


class IPowI(IntegerBinary, name="math.ipowi"):
    pass


class FPowI(FloatBinary, name="math.fpowi"):
    syntax = f"$lhs `,` $rhs {FAST_MATH_CLAUSE} attr-dict `:` type($lhs) `,` type($rhs)"
    traits = (all_types_match("lhs", "result"), same_operands_and_result_shape, elementwise)

    rhs = Operand(INTEGER_LIKE)


class Fma(WithFastMath, name="math.fma"):
    """a * b + c, rounded once."""

    syntax = f"$a `,` $b `,` $c {FAST_MATH_CLAUSE} attr-dict `:` type($result)"

    a = Operand(FLOAT_LIKE)
    b = Operand(FLOAT_LIKE)
    c = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class ClampF(WithFastMath, name="math.clampf"):
    syntax = f"$value `to` ` ` `[` $min `,` $max `]` {FAST_MATH_CLAUSE} attr-dict `:` type($result)"

    value = Operand(FLOAT_LIKE)
    min = Operand(FLOAT_LIKE)
    max = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class Sincos(WithFastMath, name="math.sincos"):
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
    pass


class IsInf(Classification, name="math.isinf"):
    pass


class IsNaN(Classification, name="math.isnan"):
    pass


class IsNormal(Classification, name="math.isnormal"):
    pass
