"""ub to llvm."""

from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm, ub
from pyopt.ir import Operation, Value
from pyopt.rewrite import PatternSet

patterns = PatternSet()


@patterns.add
def lower_poison(op: ub.Poison, b: Lowering) -> Value:
    """`ub.poison` -> `llvm.mlir.poison`"""
    return b.poison(b.type(op.result.type))


@patterns.add
def lower_unreachable(op: ub.Unreachable, b: Lowering) -> Operation:
    """`ub.unreachable` -> `llvm.unreachable`"""
    return llvm.Unreachable()
