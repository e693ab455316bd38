"""Folds and canonical patterns. A fold must hold whether an index has 32 bits or 64."""

import operator
from collections.abc import Callable

from pyopt.dialects import index
from pyopt.dialects.index.counterparts import COUNTERPARTS
from pyopt.ir import Block, Value, types
from pyopt.ir.attributes import FALSE, TRUE, IntegerAttr
from pyopt.ir.types import IntegerOrIndexType, i32, i64, to_signed, to_unsigned
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer
from pyopt.rewrite.folding import fold_assuming

patterns = PatternSet()

_Extremum = index.MinS | index.MinU | index.MaxS | index.MaxU
_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


def _compute(kind: type[index.Binary], lhs: int, rhs: int) -> int | None:
    """The result in 64 bits, provided that 32 bits give its low half."""
    results = []
    for type in i64, i32:
        twin = COUNTERPARTS[kind].create(*Block([type, type]).arguments)
        folded = fold_assuming(twin, [IntegerAttr.of(each, type) for each in (lhs, rhs)])
        if not folded or not isinstance(folded[0], IntegerAttr):
            return None
        results.append(folded[0].value)
    return results[0] if i32.wrap(results[0]) == results[1] else None


@fold
def constants(op: index.Binary) -> Folded:
    lhs, rhs = constant_int(op.lhs), constant_int(op.rhs)
    if lhs is None or rhs is None or (isinstance(op, index.Shift) and not 0 <= rhs < 32):
        return None
    result = _compute(type(op), lhs, rhs)
    return None if result is None else IntegerAttr.of(result)


@fold
def neutral_operand(op: index.Add | index.Sub | index.Mul) -> Folded:
    """x + 0 -> x, and x * 1 -> x"""
    neutral = 1 if isinstance(op, index.Mul) else 0
    return op.lhs if constant_int(op.rhs) == neutral else None


@fold
def multiply_by_zero(op: index.Mul) -> Folded:
    return op.rhs if constant_int(op.rhs) == 0 else None


@fold
def cast_of_constant(op: index.Cast) -> Folded:
    source, target = op.input.type, op.result.type
    if (number := constant_int(op.input)) is None:
        return None
    assert isinstance(source, IntegerOrIndexType) and isinstance(target, IntegerOrIndexType)
    extend = to_signed if isinstance(op, index.CastS) else to_unsigned
    result = IntegerAttr.of(extend(number, source.width), target)
    is_same_in_32_bits = result is IntegerAttr.of(extend(number, 32), target)
    return result if target is types.index or is_same_in_32_bits else None


@fold
def compare_with_itself(op: index.Cmp) -> Folded:
    if op.lhs is not op.rhs:
        return None
    return TRUE if _RELATIONS[op.predicate[-2:]](0, 0) else FALSE


@fold
def compare_with_constant(op: index.Cmp) -> Folded:
    """cmp slt(mins(x, 3), 4) -> true"""
    if (number := constant_int(op.rhs)) is None:
        return None
    read = to_unsigned if op.predicate[0] == "u" else to_signed
    verdicts = {
        _RELATIONS[op.predicate[-2:]](value, read(number, width))
        for width in (32, 64)
        for value in _values_to_try(op.lhs, read(number, width), read, width)
    }
    if len(verdicts) != 1:
        return None
    return TRUE if verdicts.pop() else FALSE


def _values_to_try(
    value: Value, pivot: int, read: Callable[[int, int], int], width: int
) -> list[int]:
    """Enough to decide a comparison with the pivot: the range's ends, and the pivot if in it."""
    if (known := constant_int(value)) is not None:
        return [read(known, width)]
    op = value.owner
    if not isinstance(op, _Extremum) or (bound := constant_int(op.rhs)) is None:
        return [pivot - 1, pivot, pivot + 1]
    is_signed = isinstance(op, index.MinS | index.MaxS)
    lowest = -(1 << (width - 1)) if is_signed else 0
    bound = (to_signed if is_signed else to_unsigned)(bound, width)
    ends = (lowest, bound) if isinstance(op, index.MinS | index.MinU) else (bound, lowest - 1)
    low, high = (read(end, width) for end in ends)
    if low > high:  # read in the other way, the range wraps around
        return [pivot - 1, pivot, pivot + 1]
    return [low, high, min(max(pivot, low), high)]


@patterns.add
def gather_constants(op: index.Associative, rewriter: Rewriter) -> Replacement:
    """(x + 1) + 2 -> x + 3"""
    inner = producer(op.lhs, type(op))
    first, second = constant_int(inner.rhs), constant_int(op.rhs)
    if first is None or second is None or (both := _compute(type(op), second, first)) is None:
        raise Decline("the right operands do not make one constant")
    return op.create(inner.lhs, rewriter.emit(index.Constant.create(both)))


@patterns.add
def compare_difference(op: index.Cmp, rewriter: Rewriter) -> Replacement:
    """x - y == 0 -> x == y"""
    if 0 not in map(constant_int, op.operands):
        raise Decline("neither operand is 0")
    is_mirrored = constant_int(op.rhs) != 0
    difference = producer(op.rhs if is_mirrored else op.lhs, index.Sub)
    if op.predicate not in ("eq", "ne"):
        raise Decline("the difference may wrap around")
    lhs, rhs = reversed(difference.operands) if is_mirrored else difference.operands
    return index.Cmp.create(op.predicate, lhs, rhs)
