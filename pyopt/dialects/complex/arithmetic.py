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
    """The negation of a complex number."""


class Conj(ComplexUnary, name="complex.conj"):
    """The conjugate of a complex number."""


class Sign(ComplexUnary, name="complex.sign"):
    """A complex number divided by its absolute value."""


class Sqrt(ComplexUnary, name="complex.sqrt"):
    """The square root of a complex number."""


class Rsqrt(ComplexUnary, name="complex.rsqrt"):
    """The reciprocal square root of a complex number."""


class Exp(ComplexUnary, name="complex.exp"):
    """The exponential of a complex number."""


class ExpM1(ComplexUnary, name="complex.expm1"):
    """`exp(x) - 1`, accurate near zero."""


class Log(ComplexUnary, name="complex.log"):
    """The natural logarithm of a complex number."""


class Log1p(ComplexUnary, name="complex.log1p"):
    """`log(1 + x)`, accurate near zero."""


class Sin(ComplexUnary, name="complex.sin"):
    """The sine of a complex number."""


class Cos(ComplexUnary, name="complex.cos"):
    """The cosine of a complex number."""


class Tan(ComplexUnary, name="complex.tan"):
    """The tangent of a complex number."""


class Tanh(ComplexUnary, name="complex.tanh"):
    """The hyperbolic tangent of a complex number."""


class Add(ComplexBinary, name="complex.add"):
    """Adds two complex numbers."""


class Sub(ComplexBinary, name="complex.sub"):
    """Subtracts one complex number from another."""


class Mul(ComplexBinary, name="complex.mul"):
    """Multiplies two complex numbers."""


class Div(ComplexBinary, name="complex.div"):
    """Divides one complex number by another."""


class Pow(ComplexBinary, name="complex.pow"):
    """A complex number to a complex power."""


class Atan2(ComplexBinary, name="complex.atan2"):
    """The arc tangent of the quotient of two complex numbers."""


class PowI(Computation, name="complex.powi"):
    """A complex number to an integer power."""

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
    """Whether two complex numbers are equal."""


class Neq(Comparison, name="complex.neq"):
    """Whether two complex numbers differ."""
