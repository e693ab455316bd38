"""The math ops that LLVM has no intrinsic for, or none that keeps all their digits."""

from math import inf

from pyopt.conversions import libm
from pyopt.conversions.arith_expansion.formulas import Formulas
from pyopt.conversions.expansions.reals import Real
from pyopt.dialects import arith, math, scf
from pyopt.ir import Operation, Value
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
    x, low, high = (Real(b, each) for each in op.operands)
    return x.apply(arith.MinimumF, high).apply(arith.MaximumF, low).value


@patterns.add
def expand_infinity_test(op: math.IsInf, b: Rewriter) -> Value:
    """`isinf x` -> `|x| == inf`"""
    return abs(Real(b, op.operand)).compare("oeq", inf)


@patterns.add
def expand_normality_test(op: math.IsNormal, b: Rewriter) -> Operation:
    """`isnormal x` -> `least normal number <= |x| < inf`"""
    size, type = abs(Real(b, op.operand)), element_type(op.operand.type)
    assert isinstance(type, FloatType)
    least = FloatAttr(1 << type.format.fraction_bits, type).value
    return arith.AndI.create(size.compare("oge", least), size.compare("olt", inf))


@patterns.add
def expand_float_power(op: math.FPowI, b: Rewriter) -> Operation:
    """`fpowi x, n` -> `powf |x|, n`, with the sign of x if n is odd"""
    if op.rhs.type is i32:
        raise NoMatch("LLVM has an intrinsic for that")
    do, x = Formulas(b, op.rhs.type), Real(b, op.lhs)
    size = abs(x).apply(math.PowF, Real(b, b.emit(arith.SIToFP.create(op.rhs, op.lhs.type))))
    return arith.Select.create(_is_odd(do, op.rhs), size.apply(math.CopySign, x).value, size.value)


@patterns.add
def expand_integer_power(op: math.IPowI, b: Rewriter) -> Value:
    """`ipowi x, n` -> a loop that squares x for each bit of n. For n < 0 it is 0 unless |x| is 1"""
    do, type = Formulas(b, op.result.type), element_type(op.result.type)
    assert isinstance(type, IntegerOrIndexType)
    zero, one, (x, n) = do.number(0), do.number(1), op.operands
    loop = b.insert(
        scf.For.create(b.constant(0), b.constant(type.width), b.constant(1), [one, x, n])
    )
    inside, (result, square, rest) = Formulas(b.before(loop.terminator), x.type), loop.iter_args
    product = inside.select(_is_odd(inside, rest), inside(arith.MulI, result, square), result)
    loop.terminator.set_operands(
        [product, inside(arith.MulI, square, square), inside(arith.ShRUI, rest, one)]
    )
    is_unit = do(arith.OrI, do.compare("eq", x, one), do.compare("eq", x, do.number(-1)))
    is_whole = do(arith.OrI, is_unit, do.compare("sge", n, zero))
    return do.select(is_whole, loop.results[0], zero)


def _is_odd(do: Formulas, number: Value) -> Value:
    return do.compare("ne", do(arith.AndI, number, do.number(1)), do.number(0))
