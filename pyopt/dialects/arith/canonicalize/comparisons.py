"""Comparisons. A predicate is the set of outcomes that it accepts: <, =, > or ? for unordered."""

import math

from pyopt.dialects import arith
from pyopt.dialects.arith import float_arithmetic as ieee
from pyopt.dialects.arith.canonicalize.casts import unextended
from pyopt.dialects.arith.folding import (
    evaluate_integers,
    filled,
    float_format,
    is_integer,
    signed,
    unless_poison,
    unsigned,
)
from pyopt.ir import Value
from pyopt.ir.attributes import TRUE, FloatAttr
from pyopt.ir.floats import FloatFormat
from pyopt.ir.types import i1
from pyopt.rewrite import (
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()

_ACCEPTED = {"eq": "=", "ne": "<>", "lt": "<", "le": "<=", "gt": ">", "ge": "=>"}
_RELATIONS = {frozenset(outcomes): relation for relation, outcomes in _ACCEPTED.items()}
_WITHOUT_RELATION = {"false": "", "ord": "<=>", "uno": "?", "true": "<=>?"}
_MIRROR = {"<": ">", "=": "=", ">": "<"}


def _outcome(a: ieee.Number, b: ieee.Number) -> str:
    if ieee.is_nan(a) or ieee.is_nan(b):
        return "?"
    if a == b:
        return "="
    return "<" if a < b else ">"


def _accepted(op: arith.Comparison) -> set[str]:
    predicate = op.predicate
    if predicate in _WITHOUT_RELATION:
        return set(_WITHOUT_RELATION[predicate])
    takes_unordered = isinstance(op, arith.CmpF) and predicate[0] == "u"
    ordered = set(_ACCEPTED[predicate[-2:]])
    return ordered | {"?"} if takes_unordered else ordered


def _integer_predicate(accepted: set[str], is_signed: bool) -> str:
    relation = _RELATIONS[frozenset(accepted)]
    return relation if relation in ("eq", "ne") else ("s" if is_signed else "u") + relation


def _is_signed(op: arith.CmpI) -> bool:
    return op.predicate[0] == "s"


# Integers.


@fold
def compare_with_itself(op: arith.CmpI) -> Folded:
    """x <= x -> true"""
    return filled("=" in _accepted(op), op.result.type) if op.lhs is op.rhs else None


@fold
def boolean_is_true(op: arith.CmpI) -> Folded:
    """b != false -> b, b == true -> b, and ext(b) != 0 -> b"""
    tested = op.lhs
    if op.predicate == "ne" and is_integer(op.rhs, 0):
        if extension := tested.defined_by(arith.Extension):
            tested = extension.source
    elif op.predicate != "eq" or not is_integer(op.rhs, 1):
        return None
    return tested if tested.type is op.result.type else None


@fold
def compare_constant_on_the_right(op: arith.CmpI) -> Folded:
    """1 < x -> x > 1"""
    if op.lhs.constant is None or op.rhs.constant is not None:
        return None
    mirrored = _integer_predicate({_MIRROR[each] for each in _accepted(op)}, _is_signed(op))
    return Revised([op.rhs, op.lhs], predicate=mirrored)


@fold
def compare_integer_constants(op: arith.CmpI) -> Folded:
    reading, accepted = signed if _is_signed(op) else unsigned, _accepted(op)
    return unless_poison(evaluate_integers(op, reading(lambda _, a, b: _outcome(a, b) in accepted)))


@patterns.add
def compare_before_extension(op: arith.CmpI, rewriter: Rewriter) -> Replacement:
    """ext(a) == ext(b) -> a == b"""
    if op.predicate not in ("eq", "ne"):
        raise Decline("the comparison is not for equality")
    _, lhs, rhs = unextended(op.lhs, op.rhs)
    return op.create(op.predicate, lhs, rhs)


@patterns.add
def negate_comparison(op: arith.XOrI, rewriter: Rewriter) -> Replacement:
    """(a < b) ^ true -> a >= b"""
    inner = producer(op.lhs, arith.CmpI)
    if op.rhs.constant is not TRUE:
        raise Decline("the other operand is not true")
    return inner.create(inner.inverted_predicate, inner.lhs, inner.rhs)


# Floats.


def _scalar_float(value: Value) -> ieee.Number | None:
    found = value.constant
    return ieee.number(found.type.format, found.bits) if isinstance(found, FloatAttr) else None


@fold
def compare_float_constants(op: arith.CmpF) -> Folded:
    """Both operands are known, or one is NaN."""
    known = [number for number in map(_scalar_float, op.operands) if number is not None]
    if any(map(ieee.is_nan, known)):
        return filled("?" in _accepted(op), i1)
    return filled(_outcome(*known) in _accepted(op), i1) if len(known) == 2 else None


def _rounding_matters(bound: ieee.Number, format: FloatFormat, width: int, is_signed: bool) -> bool:
    """Whether an integer could be rounded onto the bound, or across it."""
    precision, magnitude_bits = format.fraction_bits + 1, width - is_signed
    if width <= precision:
        return False
    if not ieee.is_finite(bound):
        return format.largest < 1 << magnitude_bits
    return 1 << precision <= max(bound, -bound) < 2 << magnitude_bits


@patterns.add
def compare_before_conversion(op: arith.CmpF, rewriter: Rewriter) -> Replacement:
    """sitofp(x) < 4.5 -> x <= 4, or a constant if the bound is out of x's range."""
    bound = _scalar_float(op.rhs)
    if bound is None or ieee.is_nan(bound):
        raise Decline("the right operand is not a constant number")
    conversion = producer(op.lhs, arith.IntegerToFloat)
    is_signed, width = isinstance(conversion, arith.SIToFP), conversion.source_element.width
    if _rounding_matters(bound, float_format(op.lhs), width, is_signed):
        raise Decline("the conversion may round")

    accepted = _accepted(op) - {"?"}
    lowest = -((1 << width) // 2) if is_signed else 0
    if not lowest <= bound <= lowest + (1 << width) - 1:
        return arith.Constant.of(_outcome(0, bound) in accepted, i1)
    whole = math.trunc(bound)
    # The one integer that equals the new bound has to get the answer that it got from the old.
    if _outcome(whole, bound) in accepted:
        accepted.add("=")
    else:
        accepted.discard("=")
    if frozenset(accepted) not in _RELATIONS:
        return arith.Constant.of(bool(accepted), i1)
    constant = rewriter.emit(arith.Constant.of(whole, conversion.source.type))
    return arith.CmpI.create(_integer_predicate(accepted, is_signed), conversion.source, constant)
