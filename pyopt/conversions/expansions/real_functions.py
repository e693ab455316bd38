"""The math ops that LLVM has no intrinsic for, or none that keeps all their digits."""

from math import inf

from pyopt.conversions import libm
from pyopt.dialects import arith, math, scf
from pyopt.dialects.scalar import Scalar, operands_of
from pyopt.ir import Value
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.types import FloatType, IntegerOrIndexType, element_type, i32
from pyopt.rewrite import NoMatch, PatternSet, Rewriter

IN_THE_LIBRARY = (
    math.Erf | math.Erfc | math.Cbrt | math.Asinh | math.Acosh | math.Atanh
    | math.ExpM1 | math.Log1p
)  # fmt: skip

patterns = PatternSet(each.narrowed(IN_THE_LIBRARY) for each in libm.patterns)


@patterns.add
def expand_clamp(op: math.ClampF, b: Rewriter) -> Value:
    """`clampf x to [low, high]` -> `maximum(minimum(x, high), low)`"""
    x, low, high = operands_of(op, b)
    return x.clamp(low, high).value


@patterns.add
def expand_infinity_test(op: math.IsInf, b: Rewriter) -> Value:
    """`isinf x` -> `|x| == inf`"""
    return (abs(Scalar(b, op.operand)) == inf).value


@patterns.add
def expand_normality_test(op: math.IsNormal, b: Rewriter) -> Value:
    """`isnormal x` -> `least normal number <= |x| < inf`"""
    size, type = abs(Scalar(b, op.operand)), element_type(op.operand.type)
    assert isinstance(type, FloatType)
    least = FloatAttr(1 << type.format.fraction_bits, type).value
    return ((size >= least) & (size < inf)).value


@patterns.add
def expand_float_power(op: math.FPowI, b: Rewriter) -> Value:
    """`fpowi x, n` -> `powf |x|, n`, with the sign of x if n is odd"""
    if op.rhs.type is i32:
        raise NoMatch("LLVM has an intrinsic for that")
    x, n = operands_of(op, b)
    size = abs(x) ** n.convert(arith.SIToFP, x.element)
    return (n & 1 != 0).select(size.copysign(x), size).value


@patterns.add
def expand_integer_power(op: math.IPowI, b: Rewriter) -> Value:
    """`ipowi x, n` -> a loop that squares x for each bit of n. For n < 0 it is 0 unless |x| is 1"""
    x, n = operands_of(op, b)
    assert isinstance(x.element, IntegerOrIndexType)
    bounds = b.constant(0), b.constant(x.element.width), b.constant(1)
    loop = b.insert(scf.For.create(*bounds, [x.like(1).value, x.value, n.value]))
    result, square, rest = (Scalar(b.before(loop.terminator), each) for each in loop.iter_args)
    product = (rest & 1 != 0).select(result * square, result)
    loop.terminator.set_operands(
        each.value for each in (product, square * square, rest.unsigned >> 1)
    )
    return ((x == 1) | (x == -1) | (n >= 0)).select(x.like(loop.results[0]), 0).value
