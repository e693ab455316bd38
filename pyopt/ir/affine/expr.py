"""Affine expressions. Python's operators build them, with upstream's simplifications."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeGuard

from pyopt.ir.interning import Interned

Operator = Literal["+", "*", "floordiv", "ceildiv", "mod"]


class AffineExpr(Interned):
    """`+`, `-`, `*`, `//` (floordiv), `%` and `ceildiv` combine expressions and integers."""

    if TYPE_CHECKING:  # worked out once, when the expression is first built

        @property
        def dims(self) -> frozenset[int]:
            """The positions of the dimensions that occur in it."""

        @property
        def symbols(self) -> frozenset[int]: ...

        @property
        def divisor(self) -> int:
            """The largest number known to divide it."""

        @property
        def size(self) -> int:
            """How many operators and operands it has."""

        @property
        def depth(self) -> int:
            """How deeply it nests. A sum does not nest, however long."""

    def __post_init__(self) -> None:
        vars(self).update(dims=frozenset(), symbols=frozenset(), divisor=1, size=1, depth=1)

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        rhs = as_expr(other)
        return _simplify_sum(self, rhs) or Binary("+", *_in_order(self, rhs))

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        rhs = as_expr(other)
        return _simplify_product(self, rhs) or Binary("*", *_in_order(self, rhs))

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return _divide("floordiv", self, as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return _divide("ceildiv", self, as_expr(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        rhs = as_expr(other)
        return _simplify_remainder(self, rhs) or Binary("mod", self, rhs)

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -as_expr(other)

    def __rsub__(self, other: int) -> AffineExpr:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def terms(self) -> list[AffineExpr]:
        """The operands of a chain of `+`, left to right. Looping over them avoids recursion."""
        terms, rest = [], self
        while is_binary(rest, "+"):
            terms.append(rest.rhs)
            rest = rest.lhs
        return [rest, *reversed(terms)]

    def walk(self) -> Iterator[AffineExpr]:
        """Every subexpression, parents first."""
        pending = [self]
        while pending:
            yield (expr := pending.pop())
            if isinstance(expr, Binary):
                pending += expr.rhs, expr.lhs

    def map_leaves(self, change: Callable[[AffineExpr], AffineExpr]) -> AffineExpr:
        """The expression rebuilt, and so simplified, around its changed leaves."""
        spine, leaf = [], self
        while isinstance(leaf, Binary):
            spine.append(leaf)
            leaf = leaf.lhs
        result = change(leaf)
        for node in reversed(spine):
            rhs = node.rhs.map_leaves(change)
            unchanged = result is node.lhs and rhs is node.rhs
            result = node if unchanged else combine(node.operator, result, rhs)
        return result

    def substitute(
        self, dims: Sequence[AffineExpr] = (), symbols: Sequence[AffineExpr] = ()
    ) -> AffineExpr:
        """Put `dims[i]` for `di` and `symbols[i]` for `si`. Those past the ends stay."""

        def change(leaf: AffineExpr) -> AffineExpr:
            if isinstance(leaf, Dim) and leaf.position < len(dims):
                return dims[leaf.position]
            if isinstance(leaf, Symbol) and leaf.position < len(symbols):
                return symbols[leaf.position]
            return leaf

        return self.map_leaves(change)

    def evaluate(self, dims: Sequence[Any], symbols: Sequence[Any] = ()) -> Any:
        """The value for integers, or for arrays of them. May raise ZeroDivisionError."""
        match self:
            case Constant():
                return self.value
            case Dim():
                return dims[self.position]
            case Symbol():
                return symbols[self.position]
            case Binary(operator="+"):
                return sum(term.evaluate(dims, symbols) for term in self.terms())
        assert isinstance(self, Binary)
        lhs, rhs = self.lhs.evaluate(dims, symbols), self.rhs.evaluate(dims, symbols)
        if self.operator == "ceildiv":
            return lhs // rhs + (lhs % rhs != 0)  # negating the least index would wrap
        return _OPERATORS[self.operator](lhs, rhs)

    def coefficient(self, dim: int) -> int:
        """The factor of a dimension, in a sum of multiples of dimensions."""
        unit = [int(each == dim) for each in range(max(self.dims, default=0) + 1)]
        return int(self.evaluate(unit))

    @property
    def is_pure_affine(self) -> bool:
        """Whether it multiplies and divides by constants alone."""
        return all(
            isinstance(node.rhs, Constant) or node.operator == "+"
            for node in self.walk()
            if isinstance(node, Binary)
        )

    def __str__(self) -> str:
        first, *others = self.terms()
        return _spell_term(first) + "".join(map(_spell_addend, others))

    def __repr__(self) -> str:
        return str(self)


class Dim(AffineExpr):
    position: int

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["dims"] = frozenset([self.position])


class Symbol(AffineExpr):
    position: int

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["symbols"] = frozenset([self.position])


class Constant(AffineExpr):
    value: int

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["divisor"] = abs(self.value)


class Binary(AffineExpr):
    """Build these with operators or `combine`: the constructor does not simplify."""

    operator: Operator
    lhs: AffineExpr
    rhs: AffineExpr

    def __post_init__(self) -> None:
        lhs, rhs = self.lhs, self.rhs
        continues_sum = self.operator == "+" and is_binary(lhs, "+")
        vars(self).update(
            dims=lhs.dims if rhs.dims <= lhs.dims else lhs.dims | rhs.dims,
            symbols=lhs.symbols if rhs.symbols <= lhs.symbols else lhs.symbols | rhs.symbols,
            divisor=self._known_divisor(),
            size=lhs.size + rhs.size + 1,
            depth=max(lhs.depth - continues_sum, rhs.depth) + 1,
        )

    def _known_divisor(self) -> int:
        if self.operator == "*":
            return self.lhs.divisor * self.rhs.divisor
        if self.operator in ("+", "mod"):
            return math.gcd(self.lhs.divisor, self.rhs.divisor)
        by = constant_of(self.rhs)
        return abs(self.lhs.divisor // by) if by and self.lhs.divisor % by == 0 else 1


_OPERATORS: dict[Operator, Callable[[Any, Any], Any]] = {
    "+": lambda lhs, rhs: lhs + rhs,
    "*": lambda lhs, rhs: lhs * rhs,
    "floordiv": lambda lhs, rhs: lhs // rhs,
    "ceildiv": AffineExpr.ceildiv,
    "mod": lambda lhs, rhs: lhs % rhs,
}


def combine(operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    result: AffineExpr = _OPERATORS[operator](lhs, rhs)
    return result


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else Constant(value)


def constant_of(expr: AffineExpr) -> int | None:
    return expr.value if isinstance(expr, Constant) else None


def is_binary(expr: AffineExpr, operator: Operator) -> TypeGuard[Binary]:
    return isinstance(expr, Binary) and expr.operator == operator


def split_constant(expr: AffineExpr, operator: Operator) -> tuple[AffineExpr, int] | None:
    """`(x, c)` if the expression is `x <operator> c`."""
    if is_binary(expr, operator) and isinstance(expr.rhs, Constant):
        return expr.lhs, expr.rhs.value
    return None


def _in_range(value: int) -> Constant | None:
    return Constant(value) if -(2**63) <= value < 2**63 else None


def _in_order(lhs: AffineExpr, rhs: AffineExpr) -> tuple[AffineExpr, AffineExpr]:
    """Two bare dimensions, or two bare symbols, commute into ascending order."""
    if isinstance(lhs, Dim | Symbol) and type(rhs) is type(lhs) and rhs.position < lhs.position:
        return rhs, lhs
    return lhs, rhs


def _simplify_sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if isinstance(lhs, Constant) and isinstance(rhs, Constant):
        return _in_range(lhs.value + rhs.value)
    if isinstance(lhs, Constant) or (rhs.dims and not lhs.dims):
        return rhs + lhs
    offset = split_constant(lhs, "+")
    if isinstance(rhs, Constant):
        if rhs.value == 0:
            return lhs
        if offset:
            total = _in_range(offset[1] + rhs.value)
            return total and offset[0] + total
    first, first_factor = split_constant(lhs, "*") or (lhs, 1)
    second, second_factor = split_constant(rhs, "*") or (rhs, 1)
    if first is second:
        factor = _in_range(first_factor + second_factor)
        return factor and first * factor
    if offset:
        return offset[0] + rhs + offset[1]
    return _sum_as_remainder(lhs, rhs)


def _sum_as_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """x - (x floordiv q) * q is x mod q."""
    if not is_binary(rhs, "*"):
        return None
    if constant_of(rhs.rhs) == -1 and is_binary(product := rhs.lhs, "*"):
        quotient, by = product.lhs, product.rhs
        return lhs % by if quotient is Binary("floordiv", lhs, by) else None
    if not is_binary(quotient := rhs.lhs, "floordiv"):
        return None
    if quotient.lhs is lhs and (constant_of(quotient.rhs) or 0) > 0 and quotient.rhs is -rhs.rhs:
        return lhs % quotient.rhs
    if is_binary(lhs, "+") and (last_two := _simplify_sum(lhs.rhs, rhs)):
        return lhs.lhs + last_two
    return None


def _simplify_product(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if isinstance(lhs, Constant) and isinstance(rhs, Constant):
        return _in_range(lhs.value * rhs.value)
    if lhs.dims and rhs.dims:
        return None
    if rhs.dims or isinstance(lhs, Constant):
        return rhs * lhs
    if (factor := constant_of(rhs)) in (0, 1):
        return lhs if factor else rhs
    if not (scaled := split_constant(lhs, "*")):
        return None
    if factor is None:
        return scaled[0] * rhs * scaled[1]
    total = _in_range(scaled[1] * factor)
    return total and scaled[0] * total


def _divide(operator: Operator, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    unsimplified = Binary(operator, lhs, rhs)
    if not (by := constant_of(rhs)):
        return unsimplified
    if isinstance(lhs, Constant):
        return _in_range(unsimplified.evaluate(())) or unsimplified
    if by == 1:
        return lhs
    if (scaled := split_constant(lhs, "*")) and scaled[1] % by == 0:
        return scaled[0] * (scaled[1] // by)
    if operator == "floordiv" and is_binary(lhs, "+"):
        exact = lhs.lhs.divisor % by == 0 or lhs.rhs.divisor % by == 0
        return lhs.lhs // by + lhs.rhs // by if exact else unsimplified
    return unsimplified


def _simplify_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if (by := constant_of(rhs)) is None or by < 1:
        return None
    if isinstance(lhs, Constant):
        return Constant(lhs.value % by)
    if lhs.divisor % by == 0:
        return Constant(0)
    if is_binary(lhs, "+"):
        if lhs.lhs.divisor % by == 0:
            return lhs.rhs % by
        if lhs.rhs.divisor % by == 0:
            return lhs.lhs % by
    if (inner := split_constant(lhs, "mod")) and inner[1] >= 1 and inner[1] % by == 0:
        return inner[0] % by
    return None


def _spell_term(expr: AffineExpr) -> str:
    match expr:
        case Dim():
            return f"d{expr.position}"
        case Symbol():
            return f"s{expr.position}"
        case Constant():
            return str(expr.value)
        case Binary(operator="*", rhs=Constant(value=-1)):
            return f"-{_spell_operand(expr.lhs)}"
    assert isinstance(expr, Binary)
    return f"{_spell_operand(expr.lhs)} {expr.operator} {_spell_operand(expr.rhs)}"


def _spell_operand(expr: AffineExpr) -> str:
    return f"({expr})" if isinstance(expr, Binary) else _spell_term(expr)


def _spell_addend(expr: AffineExpr) -> str:
    """A term after the first, with its sign: adding a negative multiple reads as subtraction."""
    match split_constant(expr, "*"):
        case (negated, -1):
            return f" - ({negated})" if is_binary(negated, "+") else f" - {negated}"
        case (scaled, factor) if factor < -1:
            return f" - {_spell_operand(scaled)} * {-factor}"
    if isinstance(expr, Constant) and expr.value < 0:
        return f" - {-expr.value}"
    return f" + {expr}"
