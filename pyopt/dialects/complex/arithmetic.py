"""Arithmetic, elementary functions and comparisons on complex numbers."""

from pyopt.dialects.arith.families import (
    BinaryForm,
    Computation,
    FloatBinary,
    FloatUnary,
    UnaryForm,
    WithFastMath,
)
from pyopt.dialects.arith.options import FAST_MATH_CLAUSE, FAST_MATH_FLAGS
from pyopt.dialects.complex.ops import COMPLEX
from pyopt.ir.constraints import I1, SIGNLESS_INTEGER, TypeConstraint
from pyopt.ir.fields import Operand, OptionalProperty, Result
from pyopt.ir.type_rules import all_types_match
from pyopt.ir.types import IntegerType

_EXPONENT = TypeConstraint(SIGNLESS_INTEGER.description, SIGNLESS_INTEGER.accepts, kind=IntegerType)


class ComplexUnary(UnaryForm, WithFastMath):
    syntax = FloatUnary.syntax

    operand = Operand(COMPLEX)
    result = Result(COMPLEX)


class ComplexBinary(BinaryForm, WithFastMath):
    syntax = FloatBinary.syntax

    lhs = Operand(COMPLEX)
    rhs = Operand(COMPLEX)
    result = Result(COMPLEX)


class Neg(ComplexUnary, name="complex.neg"):
    pass


class Conj(ComplexUnary, name="complex.conj"):
    pass


class Sign(ComplexUnary, name="complex.sign"):
    pass


class Sqrt(ComplexUnary, name="complex.sqrt"):
    pass


class Rsqrt(ComplexUnary, name="complex.rsqrt"):
    pass


class Exp(ComplexUnary, name="complex.exp"):
    pass


class ExpM1(ComplexUnary, name="complex.expm1"):
    pass


class Log(ComplexUnary, name="complex.log"):
    pass


class Log1p(ComplexUnary, name="complex.log1p"):
    pass


class Sin(ComplexUnary, name="complex.sin"):
    pass


class Cos(ComplexUnary, name="complex.cos"):
    pass


class Tan(ComplexUnary, name="complex.tan"):
    pass


class Tanh(ComplexUnary, name="complex.tanh"):
    pass


class Add(ComplexBinary, name="complex.add"):
    pass


class Sub(ComplexBinary, name="complex.sub"):
    pass


class Mul(ComplexBinary, name="complex.mul"):
    pass


class Div(ComplexBinary, name="complex.div"):
    pass


class Pow(ComplexBinary, name="complex.pow"):
    pass


class Atan2(ComplexBinary, name="complex.atan2"):
    pass


class PowI(Computation, name="complex.powi"):
    syntax = f"$lhs `,` $rhs {FAST_MATH_CLAUSE} attr-dict `:` type($result) `,` type($rhs)"
    traits = (all_types_match("lhs", "result"),)

    lhs = Operand(COMPLEX)
    rhs = Operand(_EXPONENT)
    fastmath = OptionalProperty(FAST_MATH_FLAGS)
    result = Result(COMPLEX)


class Comparison(Computation):
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"
    traits = (all_types_match("lhs", "rhs"),)

    lhs = Operand(COMPLEX)
    rhs = Operand(COMPLEX)
    result = Result(I1)


class Eq(Comparison, name="complex.eq"):
    pass


class Neq(Comparison, name="complex.neq"):
    pass
