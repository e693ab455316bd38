"""Affine expressions as sums of scaled terms, in which like terms cancel."""

import math

from pyopt.ir.affine.expr import (
    AffineExpr,
    Binary,
    Constant,
    Dim,
    Operator,
    Symbol,
    combine,
    is_binary,
)

Coefficients = dict[AffineExpr, int]
"""The factor of each term, none of them zero. `ONE` stands for the constant term."""

ONE = Constant(1)


class NotFlatError(Exception):
    """The expression divides by a constant that is not positive, or overflows 64 bits."""


class Flattener:
    """A part that is not linear, such as a quotient, becomes a term of its own: a local."""

    def __init__(self) -> None:
        self.locals: dict[AffineExpr, int] = {}  # numbered in the order of their discovery

    def flatten(self, expr: AffineExpr) -> Coefficients:
        total: Coefficients = {}
        for term in expr.terms():
            for part, factor in self._flatten_term(term).items():
                total[part] = total.get(part, 0) + factor
        if not all(-(2**63) <= factor < 2**63 for factor in total.values()):
            raise NotFlatError
        return {part: factor for part, factor in total.items() if factor}

    def ordered_terms(self, flat: Coefficients) -> list[AffineExpr]:
        """Dimensions, symbols, locals, and last the constant."""

        def rank(term: AffineExpr) -> tuple[int, int]:
            if isinstance(term, Dim | Symbol):
                return (0 if isinstance(term, Dim) else 1), term.position
            return (3, 0) if term is ONE else (2, self.locals[term])

        return sorted(flat, key=rank)

    def rebuild(self, flat: Coefficients) -> AffineExpr:
        return sum((term * flat[term] for term in self.ordered_terms(flat)), Constant(0))

    def _flatten_term(self, expr: AffineExpr) -> Coefficients:
        if not isinstance(expr, Binary):
            return {ONE: expr.value} if isinstance(expr, Constant) else {expr: 1}
        if is_binary(expr, "+"):
            return self.flatten(expr)
        lhs = self.flatten(expr.lhs)
        if not isinstance(expr.rhs, Constant):
            rhs = self.flatten(expr.rhs)
            return self._local(combine(expr.operator, self.rebuild(lhs), self.rebuild(rhs)))
        by = expr.rhs.value
        if expr.operator == "*":
            return _scaled(lhs, by)
        if by <= 0:
            raise NotFlatError
        if expr.operator != "mod":
            return self._quotient(expr.operator, lhs, by)
        for term, factor in self._quotient("floordiv", lhs, by).items():
            lhs[term] = lhs.get(term, 0) - factor * by  # x mod c is x - (x floordiv c) * c
        return lhs

    def _quotient(self, operator: Operator, dividend: Coefficients, by: int) -> Coefficients:
        common = math.gcd(by, *dividend.values())
        reduced = {term: factor // common for term, factor in dividend.items()}
        if common == by:
            return reduced
        return self._local(combine(operator, self.rebuild(reduced), Constant(by // common)))

    def _local(self, expr: AffineExpr) -> Coefficients:
        if not isinstance(expr, Binary):
            return self._flatten_term(expr)
        self.locals.setdefault(expr, len(self.locals))
        return {expr: 1}


def _scaled(flat: Coefficients, by: int) -> Coefficients:
    return {term: factor * by for term, factor in flat.items()}
