"""And, or, xor and shifts."""

from pyopt.dialects import arith
from pyopt.dialects.arith.canonicalize.casts import unextended
from pyopt.dialects.arith.folding import (
    Evaluator,
    as_complement,
    evaluate_integers,
    filled,
    is_integer,
    other_operand,
    signed,
    unless_poison,
    unsigned,
)
from pyopt.rewrite import Folded, PatternSet, Replacement, Rewriter, fold

patterns = PatternSet()

_Logic = arith.AndI | arith.OrI | arith.XOrI
_Shift = arith.ShLI | arith.ShRUI | arith.ShRSI


@fold
def neutral_zero(op: arith.OrI | arith.XOrI | _Shift) -> Folded:
    """x | 0 -> x, and x << 0 -> x"""
    return op.lhs if is_integer(op.rhs, 0) else None


@fold
def and_with_constant(op: arith.AndI) -> Folded:
    """x & 0 -> 0, and x & -1 -> x"""
    if is_integer(op.rhs, 0):
        return op.rhs
    return op.lhs if is_integer(op.rhs, -1) else None


@fold
def or_with_all_ones(op: arith.OrI) -> Folded:
    """x | -1 -> -1"""
    return op.rhs.constant if is_integer(op.rhs, -1) else None


@fold
def with_own_complement(op: arith.AndI | arith.OrI) -> Folded:
    """x & ~x -> 0, and x | ~x -> -1"""
    for first, second in (op.lhs, op.rhs), (op.rhs, op.lhs):
        if (complement := as_complement(second)) and complement.lhs is first:
            return complement.rhs if isinstance(op, arith.OrI) else filled(0, op.result.type)
    return None


@fold
def and_twice(op: arith.AndI) -> Folded:
    """(a & b) & a -> a & b"""
    for first, second in (op.lhs, op.rhs), (op.rhs, op.lhs):
        if other_operand(first.defined_by(arith.AndI), second):
            return first
    return None


@fold
def xor_itself(op: arith.XOrI) -> Folded:
    """x ^ x -> 0"""
    return filled(0, op.result.type) if op.lhs is op.rhs else None


@fold
def xor_twice(op: arith.XOrI) -> Folded:
    """(a ^ b) ^ b -> a"""
    left, right = op.lhs.defined_by(arith.XOrI), op.rhs.defined_by(arith.XOrI)
    return other_operand(left, op.rhs) or other_operand(right, op.lhs)


_MEANINGS: dict[type[arith.BinaryForm], Evaluator] = {
    arith.AndI: signed(lambda _, a, b: a & b),
    arith.OrI: signed(lambda _, a, b: a | b),
    arith.XOrI: signed(lambda _, a, b: a ^ b),
    arith.ShLI: unsigned(lambda width, a, b: a << b if b < width else None),
    arith.ShRUI: unsigned(lambda width, a, b: a >> b if b < width else None),
    arith.ShRSI: signed(lambda width, a, b: a >> b if 0 <= b < width else None),
}


@fold
def bitwise_constants(op: _Logic | _Shift) -> Folded:
    result = evaluate_integers(op, _MEANINGS[type(op)])
    return unless_poison(result) if isinstance(op, _Shift) else result


@fold
def idempotent(op: arith.AndI | arith.OrI) -> Folded:
    """x & x -> x"""
    return op.lhs if op.lhs is op.rhs else None


@patterns.add
def logic_before_extension(op: _Logic, rewriter: Rewriter) -> Replacement:
    """ext(a) & ext(b) -> ext(a & b)"""
    extension, lhs, rhs = unextended(op.lhs, op.rhs)
    return extension.create(rewriter.emit(op.create(lhs, rhs)), op.result.type)
