"""What remainders tell of an expression's range, and the divisions that this makes needless."""

from pyopt.ir.affine.expr import AffineExpr, Binary, Constant, combine, constant_of


def simplify_by_ranges(expr: AffineExpr) -> AffineExpr:
    """(d0 mod 4) floordiv 8 -> 0, and (d0 mod 4) mod 7 -> d0 mod 4"""
    if not isinstance(expr, Binary):
        return expr
    if expr.operator == "+":
        first, *others = map(simplify_by_ranges, expr.terms())
        return sum(others, first)
    expr = combine(expr.operator, simplify_by_ranges(expr.lhs), simplify_by_ranges(expr.rhs))
    if not isinstance(expr, Binary) or not (by := _positive_divisor(expr)):
        return expr
    dividend, whole = _range_of(expr.lhs), _range_of(expr)
    if expr.operator == "mod" and dividend and 0 <= dividend[0] <= dividend[1] < by:
        return expr.lhs
    if expr.operator != "mod" and whole and whole[0] == whole[1]:
        return Constant(whole[0])
    # A small offset cannot carry a multiple of `step` past another.
    match expr.lhs:
        case Binary(operator="+", lhs=base, rhs=Constant(value=offset)) if offset >= 0:
            step = base.divisor
            if expr.operator == "floordiv" and offset < step and by % step == 0:
                return base // by
    return expr


def _positive_divisor(expr: Binary) -> int | None:
    by = constant_of(expr.rhs)
    return by if expr.operator not in ("+", "*") and by and by > 0 else None


def _range_of(expr: AffineExpr) -> tuple[int, int] | None:
    """The least and the greatest value."""
    if not isinstance(expr, Binary) or not (by := _positive_divisor(expr)):
        return None
    inner = _range_of(expr.lhs)
    if expr.operator == "mod" and not (inner and inner[0] // by == inner[1] // by):
        return 0, by - 1
    if inner is None:
        return None
    low, high = (Binary(expr.operator, Constant(end), expr.rhs).evaluate(()) for end in inner)
    return low, high
