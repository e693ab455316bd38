"""Two integer ops in a row that one can stand for."""

from typing import NamedTuple

from pyopt.dialects import arith
from pyopt.dialects.arith.folding import filled, fits_signed, is_integer, number_type
from pyopt.ir import Operation, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import to_signed, to_unsigned
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, producer

patterns = PatternSet()


class _Affine(NamedTuple):
    """`sign * variable + offset`. Overflow flags depend on how the constants are read."""

    variable: Value
    sign: int
    signed_offset: int
    unsigned_offset: int

    def after(self, inner: "_Affine") -> "_Affine":
        """With `inner` in the place of this one's variable."""
        return _Affine(
            inner.variable,
            self.sign * inner.sign,
            self.sign * inner.signed_offset + self.signed_offset,
            self.sign * inner.unsigned_offset + self.unsigned_offset,
        )


def _signed_and_unsigned(value: Value) -> tuple[int, int] | None:
    """A scalar constant as a signed number, and as an unsigned one."""
    if not isinstance(constant := value.constant, IntegerAttr):
        return None
    width = constant.type.width
    return to_signed(constant.value, width), to_unsigned(constant.value, width)


def _as_affine(op: Operation | None) -> _Affine:
    if isinstance(op, arith.AddI) and (offset := _signed_and_unsigned(op.rhs)):
        return _Affine(op.lhs, 1, *offset)
    if isinstance(op, arith.SubI) and (offset := _signed_and_unsigned(op.rhs)):
        return _Affine(op.lhs, 1, -offset[0], -offset[1])
    if isinstance(op, arith.SubI) and (offset := _signed_and_unsigned(op.lhs)):
        return _Affine(op.rhs, -1, *offset)
    raise Decline("these are not two additions or subtractions of constants")


def _shared_flags(outer: arith.Wrapping, inner: Operation | None) -> set[str]:
    assert isinstance(inner, arith.Wrapping)
    return set(outer.overflow.words) & set(inner.overflow.words)


@patterns.add
def merge_constant_terms(op: arith.AddI | arith.SubI, rewriter: Rewriter) -> Replacement:
    """(x + 1) + 2 -> x + 3, 5 - (x + 1) -> 4 - x, (x - 1) - 2 -> x - 3, and so on."""
    outer = _as_affine(op)
    first = outer.variable.owner
    inner = _as_affine(first)
    whole, width = outer.after(inner), number_type(op.result).width
    subtracts_twice = outer.sign == inner.sign == 1 and type(op) is type(first) is arith.SubI
    number = -whole.signed_offset if subtracts_twice else whole.signed_offset

    # If the new constant wraps, the new op may have to wrap back where the old ones did not.
    flags = _shared_flags(op, first)
    if not fits_signed(number, width):
        flags.discard("nsw")
    adds_negative = whole.sign > 0 and not subtracts_twice and whole.unsigned_offset < 0
    if adds_negative or (whole.sign < 0 and whole.unsigned_offset >= 1 << width):
        flags.discard("nuw")

    constant = rewriter.emit(arith.Constant.of(number, op.result.type))
    overflow = arith.OVERFLOW(*flags)
    if whole.sign < 0:
        return arith.SubI.create(constant, whole.variable, overflow=overflow)
    kind = arith.SubI if subtracts_twice else arith.AddI
    return kind.create(whole.variable, constant, overflow=overflow)


@patterns.add
def merge_constant_factors(op: arith.MulI, rewriter: Rewriter) -> Replacement:
    """(x * 2) * 3 -> x * 6"""
    inner = producer(op.lhs, arith.MulI)
    first, second = _signed_and_unsigned(inner.rhs), _signed_and_unsigned(op.rhs)
    if not first or not second:
        raise Decline("a factor is not a scalar constant")
    product, flags = first[0] * second[0], _shared_flags(op, inner)
    if not fits_signed(product, number_type(op.result).width):
        flags.discard("nsw")
    constant = rewriter.emit(arith.Constant.of(product, op.result.type))
    return arith.MulI.create(inner.lhs, constant, overflow=arith.OVERFLOW(*flags))


@patterns.add
def add_negated(op: arith.AddI, rewriter: Rewriter) -> Replacement:
    """x + y * -1 -> x - y"""
    for kept, other in (op.lhs, op.rhs), (op.rhs, op.lhs):
        if (product := other.defined_by(arith.MulI)) and is_integer(product.rhs, -1):
            return arith.SubI.create(kept, product.lhs)
    raise Decline("neither term is a product with -1")


@patterns.add
def subtract_minuend(op: arith.SubI, rewriter: Rewriter) -> Replacement:
    """(a - b) - a -> 0 - b"""
    inner = producer(op.lhs, arith.SubI)
    if inner.lhs is not op.rhs:
        raise Decline("the subtractions do not cancel")
    if not (zero := filled(0, op.result.type)):
        raise Decline("there is no zero of a dynamic shape")
    overflow = arith.OVERFLOW(*_shared_flags(op, inner))
    return arith.SubI.create(rewriter.constant(zero), inner.rhs, overflow=overflow)
