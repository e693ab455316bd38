"""Chooses several tile sizes for one loop, so that no tile is partial."""

from typing import NamedTuple

from pyopt.dialects import affine, arith, cf, linalg
from pyopt.ir import DYNAMIC, AffineExpr, Mixed
from pyopt.ir.affine import Symbol
from pyopt.rewrite import Builder, Decline

_A, _B, _C, _D = map(Symbol, range(4))


class _Arithmetic(NamedTuple):
    """Computes sizes from a loop's extent: as integers, or with a builder as ops of the payload."""

    builder: Builder | None

    def number(self, item: Mixed) -> Mixed:
        return self.builder.as_value(item) if self.builder else item

    def apply(self, formula: AffineExpr, *operands: Mixed) -> Mixed:
        if self.builder:
            return affine.composed_apply_op(self.builder, formula, operands).result
        return int(formula.evaluate((), operands))

    def extent(self, op: linalg.StructuredOp, loop: int) -> Mixed:
        return (op.loop_sizes(self.builder) if self.builder else op.static_loop_sizes)[loop]


def two_tile_sizes(
    op: linalg.StructuredOp, builder: Builder | None, loop: int, target: int, divisor: int
) -> list[Mixed]:
    """A low size, a high size, and the split point: 14 is 2 * 3 + 2 * 4, so 3, 4 and 6.

    Both sizes are multiples of the divisor. An assert checks that a dynamic extent is one too.
    """
    _check_sizes(op, loop, target, divisor)
    if (known := op.static_loop_sizes[loop]) != DYNAMIC and (not known or known % divisor):
        raise Decline(f"loop {loop} does not run a positive multiple of {divisor} times")

    sizes = _Arithmetic(builder)
    number, apply = sizes.number, sizes.apply
    wanted, unit, extent = number(target), number(divisor), number(sizes.extent(op, loop))
    if builder and known == DYNAMIC:  # an empty loop would have no tiles to divide by
        extent = affine.composed_max(builder, [_A, _B], [extent, unit])
    units = apply(_A // _B, extent, unit)
    count = apply((_A + _B - 1) // _B, units, apply((_A + _B - 1) // _B, wanted, unit))
    low = apply(_A // _B * _C, units, count, unit)
    high_count = apply(_A % _B, units, count)
    low_count = apply(_A - _B, count, high_count)
    high = apply(_A + _B, low, unit)
    if builder:
        covered = apply(_A * _B + _C * _D, low, low_count, high, high_count)
        fits = builder.emit(arith.CmpI.create("eq", *map(builder.as_value, (covered, extent))))
        builder.insert(cf.Assert.create(fits, "could not compute dynamic multi-size tile shapes"))
    return [low, high, apply(_A * _B, low, low_count)]


def falling_tile_sizes(
    op: linalg.StructuredOp, builder: Builder | None, loop: int, target: int
) -> tuple[list[Mixed], list[Mixed]]:
    """Ever smaller tile sizes, and how much the tiles of each take: 9, 4, 1 and 18, 4, 1 for 23."""
    _check_sizes(op, loop, target)

    sizes = _Arithmetic(builder)
    number, apply = sizes.number, sizes.apply
    powers = [1 << bit for bit in reversed(range((target - 1).bit_length()))]
    rest, known, counts = sizes.extent(op, loop), op.static_loop_sizes[loop], []
    for size in target, *powers:
        tile = number(size)
        count, rest = apply(_A // _B, rest, tile), apply(_A % _B, rest, tile)
        if known == DYNAMIC or known >= size or size == target:
            counts.append((tile, count))
        known = known if known == DYNAMIC else known % size
    return [tile for tile, _ in counts], [apply(_A * _B, *each) for each in counts]


def _check_sizes(op: linalg.StructuredOp, loop: int, *sizes: int) -> None:
    if loop not in range(op.num_loops):
        raise Decline(f"it has no loop {loop}")
    if min(sizes) < 1:
        raise Decline("a size is not positive")
