"""Simplifications of `affine.delinearize_index` and `affine.linearize_index`."""

from collections.abc import Sequence

from pyopt.dialects.affine.basis import DelinearizeIndex, LinearizeIndex
from pyopt.dialects.affine.builders import composed_product
from pyopt.ir import Mixed, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import (
    Builder,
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

BasisOp = DelinearizeIndex | LinearizeIndex


def _bounds(op: BasisOp) -> list[Mixed | None]:
    """The bound of each digit, with None for a first one that has none."""
    missing = [None] * (len(op.multi_index) - len(op.basis))
    return [*missing, *map(as_mixed, op.basis)]


def _basis(bounds: list[Mixed | None]) -> list[Mixed]:
    return [bound for bound in bounds if bound is not None]


def _common_prefix(first: Sequence[object], second: Sequence[object]) -> int:
    """How many leading items are equal."""
    for position, (a, b) in enumerate(zip(first, second, strict=False)):
        if a != b:
            return position
    return min(len(first), len(second))


def _static_radices(op: BasisOp) -> list[int] | None:
    """The bounds of all digits but the first, if the whole basis is known."""
    known = [bound for bound in op.basis if isinstance(bound, int)]
    return known[len(known) + 1 - len(op.multi_index) :] if known == op.basis else None


@fold
def constant_bounds(op: BasisOp) -> Folded:
    """by (%c4, %n) -> by (4, %n). A bound that is not positive is valid only as an operand."""
    basis = [as_mixed(bound) if (constant_int(bound) or 0) > 0 else bound for bound in op.basis]
    if basis == op.basis:
        return None
    return Revised(basis=basis)


@fold
def single_digit(op: BasisOp) -> Folded:
    return op.operands[0] if len(op.multi_index) == 1 else None


@fold
def digits_of_constant(op: DelinearizeIndex) -> Folded:
    rest, radices = constant_int(op.linear_index), _static_radices(op)
    if rest is None or radices is None or not op.results:
        return None
    digits = []
    for radix in reversed(radices):
        rest, digit = divmod(rest, radix)
        digits.append(digit)
    return [IntegerAttr.of(digit) for digit in (rest, *reversed(digits))]


@fold
def constant_digits(op: LinearizeIndex) -> Folded:
    digits = [digit for digit in map(constant_int, op.multi_index) if digit is not None]
    if len(digits) < len(op.multi_index) or (radices := _static_radices(op)) is None:
        return None
    total = 0
    for radix, digit in zip([1, *radices], digits, strict=False):
        total = total * radix + digit
    return IntegerAttr.of(total)


@patterns.add
def cancel_shared_tail(op: DelinearizeIndex, rewriter: Rewriter) -> Replacement:
    """delinearize (linearize disjoint [%a, %b, %c] by (2, 4, %n)) into (8, %n)
    -> delinearize (linearize disjoint [%a, %b] by (2, 4)) into (8), %c
    """
    source = producer(op.linear_index, LinearizeIndex)
    if not source.disjoint:
        raise Decline("the linearized indices may overlap")
    shared = _common_prefix(_basis(_bounds(source))[::-1], _basis(_bounds(op))[::-1])
    if not shared:
        raise Decline("the last bounds differ")
    head = LinearizeIndex.create(source.multi_index[:-shared], source.basis[:-shared], True)
    has_outer_bound = len(op.basis) == len(op.results)
    rest = DelinearizeIndex.create(rewriter.emit(head), op.basis[:-shared], has_outer_bound)
    return [*rewriter.insert(rest).results, *source.multi_index[-shared:]]


@patterns.add
def drop_unit_digits(op: DelinearizeIndex, rewriter: Rewriter) -> Replacement:
    """delinearize %i into (%m, 1, %n) -> delinearize %i into (%m, %n), with 0 between"""
    bounds = _bounds(op)
    if 1 not in bounds:
        raise Decline("no bound is 1")
    zero, kept = rewriter.constant(0), [bound for bound in bounds if bound != 1]
    digits = iter(_delinearize(rewriter, op.linear_index, kept))
    return [zero if bound == 1 else next(digits) for bound in bounds]


@patterns.add
def split_last_index(op: DelinearizeIndex, rewriter: Rewriter) -> Replacement:
    """delinearize (linearize disjoint [%a, %b] by (2, 64)) into (2, 8, 8)
    -> delinearize (linearize disjoint [%a] by (2)) into (2), delinearize %b into (8, 8)
    """
    source = producer(op.linear_index, LinearizeIndex)
    if not source.disjoint or not source.basis or not isinstance(last := source.basis[-1], int):
        raise Decline("the last linearized index has no known bound")
    count, product = 0, 1
    for bound in reversed(op.basis):
        if product >= last or not isinstance(bound, int):
            break
        count, product = count + 1, product * bound
    if product != last or count < 2:
        raise Decline("no run of trailing bounds spans the last linearized index")
    head = LinearizeIndex.create(source.multi_index[:-1], source.basis[:-1], True)
    has_outer_bound = len(op.basis) == len(op.results)
    outer = DelinearizeIndex.create(rewriter.emit(head), op.basis[:-count], has_outer_bound)
    inner = DelinearizeIndex.create(source.multi_index[-1], op.basis[-count:])
    return [*rewriter.insert(outer).results, *rewriter.insert(inner).results]


@patterns.add
def recombine_digits(op: LinearizeIndex, rewriter: Rewriter) -> Replacement:
    """linearize [%a, %d#1, %d#2] by (7, 3, 5), with %d = delinearize %i into (2, 3, 5)
    -> linearize [%a, %e#1] by (7, 15), with %e = delinearize %i into (2, 15)
    """
    runs = ((start, _run_length(op, start)) for start in range(len(op.multi_index)))
    start, length = next((run for run in runs if run[1] > 1), (0, 0))
    if not length:
        raise Decline("no two neighbouring digits are put back as they were taken")
    digit, bounds, run = op.multi_index[start], _bounds(op), slice(start, start + length)
    split, first = producer(digit, DelinearizeIndex), digit.index
    early, merged, coarse = rewriter.before(split), split.linear_index, _bounds(split)
    if isinstance(bounds[start], Value) and bounds[start] is not coarse[first]:
        bounds[start] = None  # an outer bound is only a hint, and this one may be defined too late
    size = None if bounds[start] is None else composed_product(early, _basis(bounds[run]))
    if length < len(split.results):
        coarse[first : first + length] = [size]
        results = _delinearize(early, merged, coarse)
        merged = results[first]
        results[first : first + 1] = _delinearize(early, merged, bounds[run])
        rewriter.replace(split, results)
    digits = op.multi_index
    digits[run], bounds[run] = [merged], [size]
    return LinearizeIndex.create(digits, _basis(bounds), op.disjoint)


def _run_length(op: LinearizeIndex, start: int) -> int:
    """How many digits from this one on were taken in this order, and with these bounds."""
    digit = op.multi_index[start]
    if not (split := digit.defined_by(DelinearizeIndex)):
        return 0
    put = [*zip(op.multi_index, _bounds(op), strict=True)][start:]
    taken = [*zip(split.results, _bounds(split), strict=True)][digit.index :]
    is_promised = op.disjoint and taken[0][1] is None and isinstance(put[0][1], int)
    if put[0] != taken[0] and not is_promised and (start, digit.index) != (0, 0):
        return 0
    return 1 + _common_prefix(put[1:], taken[1:])


def _delinearize(builder: Builder, linear: Value, bounds: list[Mixed | None]) -> list[Value]:
    split = DelinearizeIndex.create(linear, _basis(bounds), None not in bounds)
    return [*builder.insert(split).results]


@patterns.add
def drop_leading_zero(op: LinearizeIndex, rewriter: Rewriter) -> Replacement:
    """linearize [%c0, %a, %b] by (2, 3, 5) -> linearize [%a, %b] by (3, 5)"""
    if not op.multi_index or constant_int(op.multi_index[0]) != 0:
        raise Decline("the first index is not 0")
    return LinearizeIndex.create(op.multi_index[1:], _basis(_bounds(op)[1:]), op.disjoint)


@patterns.add
def drop_unit_indices(op: LinearizeIndex, rewriter: Rewriter) -> Replacement:
    """linearize disjoint [%a, %b, %c] by (3, 1, %n) -> linearize disjoint [%a, %c] by (3, %n)"""
    kept: list[tuple[Value, Mixed | None]] = [
        (digit, bound)
        for digit, bound in zip(op.multi_index, _bounds(op), strict=True)
        if bound != 1 or not (op.disjoint or constant_int(digit) == 0)
    ]
    if len(kept) == len(op.multi_index):
        raise Decline("no index is known to be 0 with a bound of 1")
    if not kept:
        return rewriter.constant(0)
    basis = _basis([bound for _, bound in kept])
    return LinearizeIndex.create([digit for digit, _ in kept], basis, op.disjoint)
