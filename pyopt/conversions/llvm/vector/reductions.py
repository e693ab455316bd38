"""Reductions of a row."""

import math
from typing import NamedTuple

from pyopt.conversions.llvm.elementwise import require_computable
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm, vector
from pyopt.dialects.arith.neutral import neutral_element
from pyopt.dialects.vector.guards import require_fixed, require_unmasked
from pyopt.dialects.vector.kinds import combiner
from pyopt.ir import Operation, Type, Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.types import FloatType, element_type, i32
from pyopt.rewrite import NoMatch, pattern


class _Intrinsics(NamedTuple):
    reduce: type[Operation]
    # What brings in the accumulator: an op, or a predicate under which it wins.
    # None if `reduce` starts from it.
    finish: type[Operation] | str | None
    reduce_masked: type[Operation] | None


_INTEGER_INTRINSICS = {
    "add": _Intrinsics(llvm.ReduceAdd, llvm.Add, llvm.VPReduceAdd),
    "mul": _Intrinsics(llvm.ReduceMul, llvm.Mul, llvm.VPReduceMul),
    "and": _Intrinsics(llvm.ReduceAnd, llvm.And, llvm.VPReduceAnd),
    "or": _Intrinsics(llvm.ReduceOr, llvm.Or, llvm.VPReduceOr),
    "xor": _Intrinsics(llvm.ReduceXOr, llvm.XOr, llvm.VPReduceXOr),
    "minui": _Intrinsics(llvm.ReduceUMin, "ule", llvm.VPReduceUMin),
    "minsi": _Intrinsics(llvm.ReduceSMin, "sle", llvm.VPReduceSMin),
    "maxui": _Intrinsics(llvm.ReduceUMax, "uge", llvm.VPReduceUMax),
    "maxsi": _Intrinsics(llvm.ReduceSMax, "sge", llvm.VPReduceSMax),
}
_FLOAT_INTRINSICS = {
    "add": _Intrinsics(llvm.ReduceFAdd, None, llvm.VPReduceFAdd),
    "mul": _Intrinsics(llvm.ReduceFMul, None, llvm.VPReduceFMul),
    "minnumf": _Intrinsics(llvm.ReduceFMin, llvm.MinNum, llvm.VPReduceFMin),
    "maxnumf": _Intrinsics(llvm.ReduceFMax, llvm.MaxNum, llvm.VPReduceFMax),
    "minimumf": _Intrinsics(llvm.ReduceFMinimum, llvm.Minimum, None),
    "maximumf": _Intrinsics(llvm.ReduceFMaximum, llvm.Maximum, None),
}
# Either NaN is neutral for both, and upstream uses other signs here than arith does.
_NANS = {"maxnumf": math.nan, "minnumf": -math.nan}


@pattern
def lower_reduction(op: vector.Reduction, b: Lowering, *, reassociate: bool) -> Value:
    """`llvm.intr.vector.reduce.*`. With `reassociate`, floats may be summed in any order."""
    require_unmasked(op)
    intrinsics = _intrinsics_for(op)
    flags = op.fastmath.words
    if reassociate and intrinsics.finish is None:
        flags += ("reassoc",)
    return _reduce(op, b, intrinsics, b.value(op.source), flags)


@pattern
def lower_masked_reduction(op: vector.Mask, b: Lowering) -> Value:
    """`llvm.intr.vp.reduce.*`, or where there is none, a reduction with neutral lanes."""
    if not isinstance(inner := op.masked, vector.Reduction):
        raise NoMatch("the masked op is not a reduction")
    require_fixed(op.mask.type)
    intrinsics, (row, mask) = _intrinsics_for(inner), b.values([inner.source, op.mask])
    if intrinsics.reduce_masked is None:
        row = b.select(mask, row, _neutral(b, inner.kind, row.type))
        return _reduce(inner, b, intrinsics, row, inner.fastmath.words)
    start = _start(inner, b)
    return b.op(intrinsics.reduce_masked, start, row, mask, b.number(row.ranked_type.size, i32))


def _intrinsics_for(op: vector.Reduction) -> _Intrinsics:
    require_computable(op)
    is_float = isinstance(op.result.type, FloatType)
    return (_FLOAT_INTRINSICS if is_float else _INTEGER_INTRINSICS)[op.kind]


def _reduce(
    op: vector.Reduction, b: Lowering, intrinsics: _Intrinsics, row: Value, flags: tuple[str, ...]
) -> Value:
    element = row.ranked_type.element
    fields = {"fastmath": llvm.FAST_MATH(*flags)} if isinstance(element, FloatType) else {}
    if intrinsics.finish is None:
        return b.op(intrinsics.reduce, _start(op, b), row, to=element, **fields)
    total = b.op(intrinsics.reduce, row, to=element, **fields)
    if op.acc is None:
        return total
    acc = b.value(op.acc)
    if isinstance(intrinsics.finish, str):
        return b.select(b.compare(intrinsics.finish, acc, total), acc, total)
    return b.op(intrinsics.finish, total, acc) if fields else b.op(intrinsics.finish, acc, total)


def _start(op: vector.Reduction, b: Lowering) -> Value:
    return b.value(op.acc) if op.acc else _neutral(b, op.kind, b.type(op.result.type))


def _neutral(b: Lowering, kind: str, type: Type) -> Value:
    neutral = neutral_element(combiner(kind, type), element_type(type))
    assert isinstance(neutral, IntegerAttr | FloatAttr)
    return b.number(_NANS.get(kind, neutral.value), type)
