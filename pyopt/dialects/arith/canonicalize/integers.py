"""Sums, products, quotients and bounds of integers."""

from pyopt.dialects import arith
from pyopt.dialects.arith.folding import (
    Evaluator,
    evaluate_integers,
    filled,
    fits_signed,
    is_integer,
    number_type,
    other_operand,
    signed,
    unsigned,
)
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import i1, index
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold

patterns = PatternSet()

_Division = arith.DivUI | arith.DivSI | arith.CeilDivUI | arith.CeilDivSI | arith.FloorDivSI
_Bound = arith.MaxSI | arith.MaxUI | arith.MinSI | arith.MinUI


# Sums.


@fold
def subtract_itself(op: arith.SubI) -> Folded:
    """x - x -> 0"""
    return filled(0, op.result.type) if op.lhs is op.rhs else None


@fold
def add_zero(op: arith.AddI | arith.SubI) -> Folded:
    """x + 0 -> x"""
    return op.lhs if is_integer(op.rhs, 0) else None


@fold
def add_back(op: arith.AddI) -> Folded:
    """(a - b) + b -> a"""
    for first, second in (op.lhs, op.rhs), (op.rhs, op.lhs):
        if (difference := first.defined_by(arith.SubI)) and difference.rhs is second:
            return difference.lhs
    return None


@fold
def subtract_back(op: arith.SubI) -> Folded:
    """(a + b) - b -> a"""
    return other_operand(op.lhs.defined_by(arith.AddI), op.rhs)


# Products and quotients.


@fold
def multiply_by_zero(op: arith.MulI) -> Folded:
    """x * 0 -> 0"""
    return op.rhs if is_integer(op.rhs, 0) else None


@fold
def scale_by_one(op: arith.MulI | _Division) -> Folded:
    """x * 1 -> x, and x / 1 -> x"""
    return op.lhs if is_integer(op.rhs, 1) else None


@fold
def remainder_by_one(op: arith.RemUI | arith.RemSI) -> Folded:
    """x % 1 -> 0"""
    return filled(0, op.result.type) if is_integer(op.rhs, 1) else None


@fold
def divide_back(op: arith.DivUI | arith.DivSI) -> Folded:
    """(a * b) / b -> a, if the product does not wrap."""
    product = op.lhs.defined_by(arith.MulI)
    promise = "nsw" if isinstance(op, arith.DivSI) else "nuw"
    return other_operand(product, op.rhs) if product and promise in product.overflow.words else None


# Minima and maxima.


@fold
def bound_by_itself(op: _Bound) -> Folded:
    """max(x, x) -> x"""
    return op.lhs if op.lhs is op.rhs else None


@fold
def bound_by_extreme(op: _Bound) -> Folded:
    """max(x, highest) -> highest, and max(x, lowest) -> x"""
    is_signed = isinstance(op, arith.MaxSI | arith.MinSI)
    sign_bit = (1 << number_type(op.rhs).width) // 2
    lowest = sign_bit if is_signed else 0
    highest = lowest - 1  # modulo 2 ** width
    is_maximum = isinstance(op, arith.MaxSI | arith.MaxUI)
    winner, loser = (highest, lowest) if is_maximum else (lowest, highest)
    if is_integer(op.rhs, winner):
        return op.rhs
    return op.lhs if is_integer(op.rhs, loser) else None


# Constants. A division by zero, or one that overflows, stays for the program to meet.


def _floor_quotient(width: int, a: int, b: int) -> int | None:
    return a // b if b and fits_signed(a // b, width) else None


def _quotient(width: int, a: int, b: int) -> int | None:
    return _floor_quotient(width, a - _remainder(a, b), b) if b else None


def _ceiling_quotient(width: int, a: int, b: int) -> int | None:
    # Upstream negates the operands, and so does not fold the least integer.
    has_magnitudes = fits_signed(-a, width) and fits_signed(-b, width)
    return ceildiv(a, b) if b and (has_magnitudes or not a) else None


def _remainder(a: int, b: int) -> int:
    return a % abs(b) if a >= 0 else -(-a % abs(b))


_MEANINGS: dict[type[arith.BinaryForm], Evaluator] = {
    arith.AddI: signed(lambda _, a, b: a + b),
    arith.SubI: signed(lambda _, a, b: a - b),
    arith.MulI: signed(lambda _, a, b: a * b),
    arith.DivUI: unsigned(lambda _, a, b: a // b if b else None),
    arith.DivSI: signed(_quotient),
    arith.CeilDivUI: unsigned(lambda _, a, b: ceildiv(a, b) if b else None),
    arith.CeilDivSI: signed(_ceiling_quotient),
    arith.FloorDivSI: signed(_floor_quotient),
    arith.RemUI: unsigned(lambda _, a, b: a % b if b else None),
    arith.RemSI: signed(lambda _, a, b: _remainder(a, b) if b else None),
    arith.MaxSI: signed(lambda _, a, b: max(a, b)),
    arith.MaxUI: unsigned(lambda _, a, b: max(a, b)),
    arith.MinSI: signed(lambda _, a, b: min(a, b)),
    arith.MinUI: unsigned(lambda _, a, b: min(a, b)),
}


@fold
def integer_constants(
    op: arith.AddI | arith.SubI | arith.MulI | _Division | arith.RemUI | arith.RemSI | _Bound,
) -> Folded:
    return evaluate_integers(op, _MEANINGS[type(op)])


# Results of twice the width.


@fold
def extended_add_zero(op: arith.AddUIExtended) -> Folded:
    """x + 0 -> x, false"""
    no_carry = is_integer(op.rhs, 0) and filled(0, op.overflow.type)
    return [op.lhs, no_carry] if no_carry else None


@fold
def extended_multiply_by_zero(op: arith.MulExtended) -> Folded:
    """x * 0 -> 0, 0"""
    zero = is_integer(op.rhs, 0) and op.rhs.constant
    return [zero, zero] if zero else None


@fold
def unsigned_extended_multiply_by_one(op: arith.MulUIExtended) -> Folded:
    """x * 1 -> x, 0"""
    zero = is_integer(op.rhs, 1) and filled(0, op.high.type)
    return [op.lhs, zero] if zero else None


@fold
def extended_add_constants(op: arith.AddUIExtended) -> Folded:
    sum = evaluate_integers(op, unsigned(lambda _, a, b: a + b), op.sum.type)
    carry = evaluate_integers(op, unsigned(lambda width, a, b: (a + b) >> width), op.overflow.type)
    return [sum, carry] if sum and carry else None


@fold
def extended_multiply_constants(op: arith.MulExtended) -> Folded:
    reading = signed if isinstance(op, arith.MulSIExtended) else unsigned
    low = evaluate_integers(op, reading(lambda _, a, b: a * b))
    high = evaluate_integers(op, reading(lambda width, a, b: (a * b) >> width))
    return [low, high] if low and high else None


@patterns.add
def drop_unused_extension(op: arith.AddUIExtended | arith.MulExtended, rewriter: Rewriter) -> None:
    """%low, %unused = mulsi_extended a, b -> %low = muli a, b"""
    low, high = op.results
    if high.is_used:
        raise Decline("the second result is used")
    plain = arith.AddI if isinstance(op, arith.AddUIExtended) else arith.MulI
    rewriter.replace_uses(low, rewriter.emit(plain.create(op.lhs, op.rhs)))
    rewriter.erase(op)


@patterns.add
def signed_extended_multiply_by_one(op: arith.MulSIExtended, rewriter: Rewriter) -> Replacement:
    """x * 1 -> x, extsi(x < 0)"""
    if not is_integer(op.rhs, 1) or number_type(op.rhs) is i1:
        raise Decline("the factor is not 1")
    if number_type(op.rhs) is index:
        raise Decline("extsi cannot give an index")
    zero = rewriter.emit(arith.Constant.of(0, op.rhs.type))
    is_negative = rewriter.emit(arith.CmpI.create("slt", op.lhs, zero))
    return [op.lhs, rewriter.emit(arith.ExtSI.create(is_negative, op.high.type))]
