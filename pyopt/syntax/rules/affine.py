"""Affine maps and integer sets."""

from pyopt.ir.affine import AffineExpr, AffineMap, Constant, Dim, IntegerSet, Symbol
from pyopt.ir.affine.expr import Operator, combine
from pyopt.ir.limits import MAX_EXPRESSION_SIZE, MAX_NESTING
from pyopt.syntax.grammar import rule
from pyopt.syntax.reader import Reader
from pyopt.syntax.rules.numbers import integer_value
from pyopt.syntax.tokens import Token

Constraint = tuple[AffineExpr, bool]


@rule
def affine_variables(
    reader: Reader, dims: list[Token] | None, symbols: list[Token] | None
) -> tuple[int, int]:
    reader.affine_variables, reader.affine_operators = {}, 0
    for kind, names in ((Dim, dims), (Symbol, symbols)):
        for position, name in enumerate(names or ()):
            if name.value in reader.affine_variables:
                raise reader.error_at(name.offset, f"redefinition of identifier '{name.value}'")
            reader.affine_variables[name.value] = kind(position)
    return len(dims or ()), len(symbols or ())


@rule
def affine_map(
    reader: Reader, counts: tuple[int, int], results: list[AffineExpr] | None
) -> AffineMap:
    return AffineMap(*counts, tuple(results or ()))


@rule
def affine_set(
    reader: Reader, counts: tuple[int, int], constraints: list[Constraint] | None
) -> IntegerSet:
    return IntegerSet(*counts, tuple(constraints or [(Constant(0), True)]))


@rule
def affine_at_least(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return lhs - rhs, False


@rule
def affine_at_most(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return rhs - lhs, False


@rule
def affine_equal(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return lhs - rhs, True


@rule
def affine_variable(reader: Reader, name: Token) -> AffineExpr:
    if name.value not in reader.affine_variables:
        raise reader.error_at(name.offset, "use of undeclared identifier")
    variable: AffineExpr = reader.affine_variables[name.value]
    return variable


@rule
def affine_constant(reader: Reader, number: Token) -> AffineExpr:
    if (value := integer_value(number.value)) >= 2**63:
        raise reader.error_at(number.offset, "constant too large for index")
    return Constant(value)


@rule
def affine_negate(reader: Reader, operand: AffineExpr) -> AffineExpr:
    return _within_limits(reader, -operand)


@rule
def affine_add(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return _within_limits(reader, lhs + rhs)


@rule
def affine_subtract(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return _within_limits(reader, lhs - rhs)


@rule
def affine_operator(reader: Reader, operator: Token) -> str:
    return str(operator.value)


@rule
def affine_scale(
    reader: Reader, lhs: AffineExpr, operator: Operator, rhs: AffineExpr
) -> AffineExpr:
    if rhs.dims and (lhs.dims or operator != "*"):
        culprit = f"right operand of {operator}"
        if operator == "*":
            culprit = "at least one of the multiply operands"
        message = f"non-affine expression: {culprit} has to be either a constant or symbolic"
        raise reader.error_here(message)
    return _within_limits(reader, combine(operator, lhs, rhs))


def _within_limits(reader: Reader, expr: AffineExpr) -> AffineExpr:
    """Operators count as written too, since `d0 + d0 + ...` stays small however long it is."""
    reader.affine_operators += 1
    if reader.affine_operators > MAX_EXPRESSION_SIZE:
        raise reader.error_here(f"affine map or set has more than {MAX_EXPRESSION_SIZE} operators")
    if expr.depth > MAX_NESTING:
        raise reader.error_here(f"affine expression nests more than {MAX_NESTING} deep")
    if expr.size > MAX_EXPRESSION_SIZE:
        raise reader.error_here(f"affine expression has more than {MAX_EXPRESSION_SIZE} parts")
    return expr
