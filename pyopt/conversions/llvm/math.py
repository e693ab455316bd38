"""math to llvm: an intrinsic for each op that has one."""

from math import inf

from pyopt.conversions.llvm.elementwise import elementwise, flags_of, one_to_one, several_results
from pyopt.conversions.llvm.instructions import INTRINSICS, LLVMScalar
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm, math
from pyopt.dialects.arith.families import Computation
from pyopt.dialects.scalar import Scalar
from pyopt.ir import Type, Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Decline, NoMatch, PatternSet, pattern

patterns = PatternSet()

_NAN, _FINITE = 0b11, 0b1_1111_1000  # of the classes that `llvm.is.fpclass` tells apart


@patterns.add
def lower_to_intrinsic(op: Computation, b: Lowering) -> Value:
    """`math.sqrt %x` -> `llvm.intr.sqrt(%x)`"""
    if type(op) not in INTRINSICS:
        raise NoMatch("LLVM has no such intrinsic")
    if isinstance(op, math.FPowI) and isinstance(op.rhs.type, VectorType):
        raise Decline("LLVM's powi takes one exponent for the whole vector")
    return one_to_one(op, b, INTRINSICS[type(op)])


@patterns.add
def lower_absolute_value(op: math.AbsI, b: Lowering) -> Value:
    """`math.absi` -> `llvm.intr.abs`, defined for the least integer too"""
    return one_to_one(op, b, llvm.Abs, is_int_min_poison=False)


@patterns.add
def lower_zero_count(op: math.CountLeadingZeros | math.CountTrailingZeros, b: Lowering) -> Value:
    """`math.ctlz` -> `llvm.intr.ctlz`, defined for zero too"""
    kind = llvm.Ctlz if isinstance(op, math.CountLeadingZeros) else llvm.Cttz
    return one_to_one(op, b, kind, is_zero_poison=False)


@patterns.add
def lower_classification(op: math.IsNaN | math.IsFinite, b: Lowering) -> Value:
    """`math.isnan` -> `llvm.intr.is.fpclass`"""
    return one_to_one(
        op, b, llvm.IsFPClass, classes=_NAN if isinstance(op, math.IsNaN) else _FINITE
    )


@patterns.add
def lower_sincos(op: math.Sincos, b: Lowering) -> list[Value]:
    """`math.sincos` -> the two members of `llvm.intr.sincos`"""

    def both(x: Value) -> list[Value]:
        type = llvm.StructType((x.type, x.type))
        pair = b.op(llvm.SinCos, x, to=type, **flags_of(op, llvm.SinCos))
        return [b.member(pair, 0), b.member(pair, 1)]

    return several_results(op, b, both)


@patterns.add
def lower_to_formula(op: math.ExpM1 | math.Log1p | math.Rsqrt, b: Lowering) -> Value:
    """`expm1 x` -> `exp x - 1` and `log1p x` -> `log(1 + x)`, with their digits near 0 restored"""
    if isinstance(op, math.Rsqrt) or "afn" in op.fastmath.words:
        return _schoolbook_formula(op, b)
    formula = _exp_minus_one if isinstance(op, math.ExpM1) else _log_of_one_plus
    return elementwise(op, b, lambda _, x: formula(LLVMScalar(b, x)).value)


@pattern
def approximate_logarithm(op: math.Log1p, b: Lowering) -> Value:
    """`log1p x` -> `log(1 + x)`"""
    return _schoolbook_formula(op, b)


def _schoolbook_formula(op: math.ExpM1 | math.Log1p | math.Rsqrt, b: Lowering) -> Value:
    def row(type: Type, operand: Value) -> Value:
        x = LLVMScalar(b, operand, fastmath=op.fastmath)
        one = x.like(1)
        if isinstance(op, math.ExpM1):
            return (x.exp() - one).value
        return ((one + x).log() if isinstance(op, math.Log1p) else one / x.sqrt()).value

    return elementwise(op, b, row)


# Kahan's observation: the error of rounding u cancels in the quotient of u - 1 and log u.


def _exp_minus_one(x: Scalar) -> Scalar:
    u = x.exp()
    plain = u - 1
    return (u == 1).select(x, (abs(x) < 1).select(plain * (x / u.log()), plain))


def _log_of_one_plus(x: Scalar) -> Scalar:
    u = x + 1
    return ((u == 1) | (u == inf)).select(x, u.log() * (x / (u - 1)))
