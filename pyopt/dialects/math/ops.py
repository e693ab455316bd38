"""Elementary functions, rounding, bit counting, and tests of what kind a float is."""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.dialects.arith.families import (
    BOOL_LIKE,
    FLOAT_LIKE,
    INTEGER_LIKE,
    FloatBinary,
    FloatUnary,
    IntegerBinary,
    IntegerUnary,
    Signature,
    WithFastMath,
    gives_booleans,
)
from pyopt.ir import Type
from pyopt.ir.fields import Operand, Result
from pyopt.ir.traits import elementwise, same_operands_and_result_shape
from pyopt.ir.type_rules import all_types_match
from pyopt.ir.types import i1, with_element
from pyopt.syntax import Printer, Reader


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
    traits = (all_types_match("lhs", "result"), same_operands_and_result_shape, elementwise)
    type_counts = (2,)

    rhs = Operand(INTEGER_LIKE)

    @classmethod
    def signature(cls, reader: Reader, types: Sequence[Type]) -> Signature:
        return types, types[:1]

    def written_types(self) -> Sequence[Type]:
        return self.operand_types


class Fma(WithFastMath, name="math.fma"):
    """a * b + c, rounded once."""

    a = Operand(FLOAT_LIKE)
    b = Operand(FLOAT_LIKE)
    c = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)


class ClampF(WithFastMath, name="math.clampf"):
    """`math.clampf %value to [%min, %max] : type`"""

    form = "_MATH_CLAMP"

    value = Operand(FLOAT_LIKE)
    min = Operand(FLOAT_LIKE)
    max = Operand(FLOAT_LIKE)
    result = Result(FLOAT_LIKE)

    @classmethod
    def parse(cls, reader: Reader, *parts: Any) -> Self:
        *refs, options, type = parts
        return cls.read(reader, refs, options, [type])

    def print(self, p: Printer) -> str:
        bounds = f"[{p[self.min]}, {p[self.max]}]"
        return f" {p[self.value]} to {bounds}{self.print_options(p)} : {p[self.result.type]}"


class Sincos(WithFastMath, name="math.sincos"):
    traits = (all_types_match("operand", "sin", "cos"), elementwise)

    operand = Operand(FLOAT_LIKE)
    sin = Result(FLOAT_LIKE)
    cos = Result(FLOAT_LIKE)

    def result_names(self) -> Sequence[str]:
        return "sin", "cos"


class Classification(WithFastMath):
    traits = (gives_booleans, elementwise)
    options = ()
    shown = ("fastmath",)

    operand = Operand(FLOAT_LIKE)
    result = Result(BOOL_LIKE)

    @classmethod
    def signature(cls, reader: Reader, types: Sequence[Type]) -> Signature:
        cls.check_written_type(reader, types[0])
        return types, [with_element(types[0], i1)]


class IsFinite(Classification, name="math.isfinite"):
    pass


class IsInf(Classification, name="math.isinf"):
    pass


class IsNaN(Classification, name="math.isnan"):
    pass


class IsNormal(Classification, name="math.isnormal"):
    pass
