"""The simplest form of affine expressions, with terms in upstream's order."""

from functools import lru_cache

from pyopt.ir.affine.expr import (
    AffineExpr,
    Binary,
    Constant,
    Dim,
    Operator,
    Symbol,
    combine,
    is_binary,
    split_constant,
)
from pyopt.ir.affine.flatten import Coefficients, Flattener, NotFlatError

_ZERO = Constant(0)


@lru_cache(maxsize=4096)
def simplify(expr: AffineExpr) -> AffineExpr:
    """The expression with like terms gathered and common factors cancelled."""
    if not expr.is_pure_affine:
        expr = _cancel_symbols(expr)
    flattener = Flattener()
    try:
        flat = flattener.flatten(expr)
    except NotFlatError:
        return expr
    rebuilt = flattener.rebuild(flat)
    if expr.is_pure_affine or rebuilt is expr:
        return rebuilt
    return sum((term * flat[term] for term in _semi_affine_order(flattener, flat)), _ZERO)


def _semi_affine_order(flattener: Flattener, flat: Coefficients) -> list[AffineExpr]:
    """Terms of one or two variables go by the first one's position; the rest follow them."""
    terms = flattener.ordered_terms(flat)

    def rank(number: int) -> tuple[float, ...]:
        match terms[number]:
            case Dim(position=position):
                return position, 0
            case Binary(lhs=Dim(position=position), rhs=Constant()):
                return position, 1, -number
            case Binary(lhs=Dim(position=position), rhs=Symbol(position=second)):
                return position, 2, second
            case Symbol(position=position):
                return position, 3
            case Binary(lhs=Symbol(position=position), rhs=Symbol() | Constant()):
                return position, 4
        return (float("inf"),)

    return [terms[number] for number in sorted(range(len(terms)), key=rank)]


def _cancel_symbols(expr: AffineExpr) -> AffineExpr:
    """(d0 * s0) floordiv s0 -> d0, and (d0 * s0) mod s0 -> 0"""
    if not isinstance(expr, Binary):
        return expr
    if expr.operator == "+":
        first, *others = map(_cancel_symbols, expr.terms())
        return sum(others, first)
    operator, lhs, rhs = expr.operator, _cancel_symbols(expr.lhs), _cancel_symbols(expr.rhs)
    if operator == "mod" and _is_rounded_down(lhs, rhs):
        return _ZERO
    if operator != "*" and isinstance(rhs, Symbol) and _quotient(expr.lhs, rhs, operator):
        quotient = _ZERO if operator == "mod" else _quotient(lhs, rhs, operator)
        return quotient or combine(operator, lhs, rhs)
    return combine(operator, lhs, rhs)


def _is_rounded_down(expr: AffineExpr, step: AffineExpr) -> bool:
    """Whether the expression is `x - x mod step`."""
    for part in expr.walk():
        match split_constant(part, "*"):
            case (Binary(operator="mod", lhs=whole, rhs=by), -1) if by is step:
                if simplify(expr - part - whole) is _ZERO:
                    return True
    return False


def _quotient(expr: AffineExpr, by: Symbol, rounding: Operator | None) -> AffineExpr | None:
    """The expression divided by a symbol, if that can be done term by term.

    Two divisions that round alike commute, so the symbol may cancel inside one of them.
    """
    if not isinstance(expr, Binary):
        if expr is by:
            return Constant(1)
        return _ZERO if expr is _ZERO else None
    if is_binary(expr, "+"):
        terms = expr.terms()
        parts = [_quotient(term, by, None) for term in terms]
        if parts.count(None) == 1:  # roundings do not add up, so only one term may have one
            parts[parts.index(None)] = _quotient(terms[parts.index(None)], by, rounding)
        return None if None in parts else sum(filter(None, parts), _ZERO)
    if expr.operator == "*":
        if lhs := _quotient(expr.lhs, by, None):
            return lhs * expr.rhs
        rhs = _quotient(expr.rhs, by, None)
        return rhs and expr.lhs * rhs
    if expr.operator == "mod":
        lhs, rhs = _quotient(expr.lhs, by, None), _quotient(expr.rhs, by, None)
        return lhs and rhs and lhs % rhs
    lhs = _quotient(expr.lhs, by, rounding) if expr.operator == rounding else None
    return lhs and combine(expr.operator, lhs, expr.rhs)
