"""math to llvm: an intrinsic for each op that has one."""

from pyopt.conversions.llvm.elementwise import elementwise, flags_of, one_to_one, several_results
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm, math
from pyopt.dialects.arith.families import Computation
from pyopt.ir import Operation, Type, Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Decline, NoMatch, PatternSet

patterns = PatternSet()

INTRINSICS: dict[type[Operation], type[Operation]] = {
    math.AbsF: llvm.FAbs, math.CopySign: llvm.CopySign, math.Fma: llvm.FMA, math.Sqrt: llvm.Sqrt,
    math.Ceil: llvm.Ceil, math.Floor: llvm.Floor, math.Trunc: llvm.FTrunc,
    math.Round: llvm.Round, math.RoundEven: llvm.RoundEven,
    math.Exp: llvm.Exp, math.Exp2: llvm.Exp2, math.PowF: llvm.Pow, math.FPowI: llvm.PowI,
    math.Log: llvm.Log, math.Log2: llvm.Log2, math.Log10: llvm.Log10,
    math.Sin: llvm.Sin, math.Cos: llvm.Cos, math.Tan: llvm.Tan,
    math.Asin: llvm.ASin, math.Acos: llvm.ACos, math.Atan: llvm.ATan, math.Atan2: llvm.ATan2,
    math.Sinh: llvm.Sinh, math.Cosh: llvm.Cosh, math.Tanh: llvm.Tanh, math.CtPop: llvm.CtPop,
}  # fmt: skip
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
    """`expm1 x` -> `exp x - 1`, `log1p x` -> `log(1 + x)`, `rsqrt x` -> `1 / sqrt x`"""
    flags = flags_of(op, llvm.FAdd)

    def row(type: Type, x: Value) -> Value:
        one = b.number(1, type)
        if isinstance(op, math.ExpM1):
            return b.op(llvm.FSub, b.op(llvm.Exp, x, **flags), one, **flags)
        if isinstance(op, math.Log1p):
            return b.op(llvm.Log, b.op(llvm.FAdd, one, x, **flags), **flags)
        return b.op(llvm.FDiv, one, b.op(llvm.Sqrt, x, **flags), **flags)

    return elementwise(op, b, row)
