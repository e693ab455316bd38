"""The llvm op for each arith and math op that has one, and formulas that are made of those."""

from typing import Any, Self

from pyopt.conversions.llvm.emitter import Emitter
from pyopt.dialects import arith, llvm, math
from pyopt.dialects.scalar import OpKind, Scalar
from pyopt.ir import Operation, Type
from pyopt.ir.types import i1, with_element
from pyopt.rewrite import Builder

INSTRUCTIONS: dict[type[Operation], type[Operation]] = {
    arith.AddI: llvm.Add, arith.SubI: llvm.Sub, arith.MulI: llvm.Mul,
    arith.DivSI: llvm.SDiv, arith.DivUI: llvm.UDiv, arith.RemSI: llvm.SRem, arith.RemUI: llvm.URem,
    arith.AndI: llvm.And, arith.OrI: llvm.Or, arith.XOrI: llvm.XOr,
    arith.ShLI: llvm.Shl, arith.ShRSI: llvm.AShr, arith.ShRUI: llvm.LShr,
    arith.MaxSI: llvm.SMax, arith.MaxUI: llvm.UMax, arith.MinSI: llvm.SMin, arith.MinUI: llvm.UMin,
    arith.AddF: llvm.FAdd, arith.SubF: llvm.FSub, arith.MulF: llvm.FMul,
    arith.DivF: llvm.FDiv, arith.RemF: llvm.FRem, arith.NegF: llvm.FNeg,
    arith.MaximumF: llvm.Maximum, arith.MinimumF: llvm.Minimum,
    arith.MaxNumF: llvm.MaxNum, arith.MinNumF: llvm.MinNum,
    arith.ExtSI: llvm.SExt, arith.ExtUI: llvm.ZExt, arith.TruncI: llvm.Trunc,
    arith.ExtF: llvm.FPExt, arith.TruncF: llvm.FPTrunc,
    arith.SIToFP: llvm.SIToFP, arith.UIToFP: llvm.UIToFP,
    arith.FPToSI: llvm.FPToSI, arith.FPToUI: llvm.FPToUI,
}  # fmt: skip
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


class LLVMScalar(Scalar):
    """Emits llvm ops in place of arith's and math's, which its pass may not be lowering."""

    __slots__ = ()

    @classmethod
    def constant(cls, builder: Builder, number: float, type: Type) -> Self:
        assert isinstance(builder, Emitter)
        return cls(builder, builder.number(number, type))

    def _emit(self, kind: OpKind, *fields: Any, **properties: Any) -> Self:
        assert isinstance(self.builder, Emitter)
        operands, type = fields, self.type
        if issubclass(kind, arith.Comparison):
            target: OpKind = llvm.FCmp if kind is arith.CmpF else llvm.ICmp
            properties["predicate"], operands = fields[0], fields[1:]
            type = with_element(type, i1)
        elif kind is arith.Select:
            target = llvm.Select
        else:
            target = INSTRUCTIONS.get(kind) or INTRINSICS[kind]
        if self.fastmath and "fastmath" in kind.schema.fields and self.fastmath.words:
            properties["fastmath"] = llvm.FAST_MATH(*self.fastmath.words)
        return self.like(self.builder.op(target, *operands, to=type, **properties))
