"""Reductions of a row."""

import math
from typing import NamedTuple

from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm, vector
from pyopt.dialects.llvm.types import is_compatible
from pyopt.dialects.vector.guards import require_fixed, require_unmasked
from pyopt.ir import Operation, Type, Value
from pyopt.ir.types import FloatType, IntegerType, i32
from pyopt.rewrite import Decline, NoMatch, pattern


class _Way(NamedTuple):
    reduce: type[Operation]
    # What brings in the accumulator: an op, or a predicate under which it wins.
    # None if `reduce` starts from it.
    finish: type[Operation] | str | None
    reduce_masked: type[Operation] | None


_INTEGER_WAYS = {
    "add": _Way(llvm.ReduceAdd, llvm.Add, llvm.VPReduceAdd),
    "mul": _Way(llvm.ReduceMul, llvm.Mul, llvm.VPReduceMul),
    "and": _Way(llvm.ReduceAnd, llvm.And, llvm.VPReduceAnd),
    "or": _Way(llvm.ReduceOr, llvm.Or, llvm.VPReduceOr),
    "xor": _Way(llvm.ReduceXOr, llvm.XOr, llvm.VPReduceXOr),
    "minui": _Way(llvm.ReduceUMin, "ule", llvm.VPReduceUMin),
    "minsi": _Way(llvm.ReduceSMin, "sle", llvm.VPReduceSMin),
    "maxui": _Way(llvm.ReduceUMax, "uge", llvm.VPReduceUMax),
    "maxsi": _Way(llvm.ReduceSMax, "sge", llvm.VPReduceSMax),
}
_FLOAT_WAYS = {
    "add": _Way(llvm.ReduceFAdd, None, llvm.VPReduceFAdd),
    "mul": _Way(llvm.ReduceFMul, None, llvm.VPReduceFMul),
    "minnumf": _Way(llvm.ReduceFMin, llvm.MinNum, llvm.VPReduceFMin),
    "maxnumf": _Way(llvm.ReduceFMax, llvm.MaxNum, llvm.VPReduceFMax),
    "minimumf": _Way(llvm.ReduceFMinimum, llvm.Minimum, None),
    "maximumf": _Way(llvm.ReduceFMaximum, llvm.Maximum, None),
}
_NEUTRAL = {
    "mul": 1,
    "and": -1,
    "minui": -1,
    "minnumf": math.nan,
    "maxnumf": math.nan,
    "minimumf": math.inf,
    "maximumf": -math.inf,
}


@pattern
def lower_reduction(op: vector.Reduction, b: Lowering, *, reassociate: bool) -> Value:
    """`llvm.intr.vector.reduce.*`. With `reassociate`, floats may be summed in any order."""
    require_unmasked(op)
    way = _way(op)
    flags = (*op.fastmath.words, *["reassoc"] * (reassociate and way.finish is None))
    return _reduce(op, b, way, b.value(op.source), flags)


@pattern
def lower_masked_reduction(op: vector.Mask, b: Lowering) -> Value:
    """`llvm.intr.vp.reduce.*`, or where there is none, a reduction with neutral lanes."""
    if not isinstance(inner := op.masked, vector.Reduction):
        raise NoMatch("the masked op is not a reduction")
    require_fixed(op.mask.type)
    way, (row, mask) = _way(inner), b.values([inner.source, op.mask])
    if way.reduce_masked is None:
        row = b.select(mask, row, _neutral(b, inner.kind, row.type))
        return _reduce(inner, b, way, row, inner.fastmath.words)
    start = _start(inner, b)
    return b.op(way.reduce_masked, start, row, mask, b.number(row.ranked_type.size, i32))


def _way(op: vector.Reduction) -> _Way:
    if not isinstance(element := op.result.type, FloatType):
        return _INTEGER_WAYS[op.kind]
    if not is_compatible(element):
        raise Decline(f"LLVM cannot compute in {element}")
    return _FLOAT_WAYS[op.kind]


def _reduce(
    op: vector.Reduction, b: Lowering, way: _Way, row: Value, flags: tuple[str, ...]
) -> Value:
    element = row.ranked_type.element
    fields = {"fastmath": llvm.FAST_MATH(*flags)} if isinstance(element, FloatType) else {}
    if way.finish is None:
        return b.op(way.reduce, _start(op, b), row, to=element, **fields)
    total = b.op(way.reduce, row, to=element, **fields)
    if op.acc is None:
        return total
    acc = b.value(op.acc)
    if isinstance(way.finish, str):
        return b.select(b.compare(way.finish, acc, total), acc, total)
    return b.op(way.finish, total, acc) if fields else b.op(way.finish, acc, total)


def _start(op: vector.Reduction, b: Lowering) -> Value:
    return b.value(op.acc) if op.acc else _neutral(b, op.kind, b.type(op.result.type))


def _neutral(b: Lowering, kind: str, type: Type) -> Value:
    if kind in ("minsi", "maxsi") and isinstance(type, IntegerType):
        lowest = -(1 << type.width - 1)
        return b.number(lowest if kind == "maxsi" else ~lowest, type)
    return b.number(_NEUTRAL.get(kind, 0), type)
