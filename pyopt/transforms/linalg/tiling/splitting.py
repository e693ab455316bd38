"""Cuts one loop of an op in two, and finds where to cut so that no tile is partial."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.ranges import range_of
from pyopt.dialects import affine, arith, cf, linalg, tensor
from pyopt.ir import DYNAMIC, AffineExpr, Mixed, Operation, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.tiling.base import LoopNest
from pyopt.transforms.linalg.tiling.box import Span, Spans, as_box
from pyopt.transforms.linalg.tiling.kinds import loops_of, writing_to
from pyopt.transforms.linalg.tiling.plan import Tiling, make_plan

_A, _B, _C, _D = map(Symbol, range(4))


def split(op: Operation, rewriter: Rewriter, loop: int, point: Mixed) -> list[Operation]:
    """op over 0..100 -> op over 0..42; op over 42..100

    Gives the two parts, or just the op if the point is known to lie past the loop's end.
    """
    nest = loops_of(op)
    _check_split(nest, loop, point)

    domain = nest.domain(rewriter)
    extent = domain[loop].size
    point = affine.composed_min(rewriter, [Dim(0), Dim(1)], [point, extent])
    if (rest := affine.composed_apply(rewriter, Dim(0) - Dim(1), [extent, point])) == 0:
        return [op]
    parts, results = [], nest.destinations(rewriter)
    for span in Span(0, point), Span(point, rest):
        domain[loop] = span
        part, results = _run_part(op, rewriter, domain, results)
        parts.append(part)
    rewriter.replace(op, results)
    return parts


def _check_split(nest: LoopNest[Operation], loop: int, point: Mixed) -> None:
    if make_plan(nest, Tiling([*[0] * loop, point])).cuts:
        nest.check_order([loop, *range(len(nest.extents))])
    (low, high, _), extent = range_of(point), nest.extents[loop]
    leaves_none_empty = low > 0 and extent != DYNAMIC and (high < extent or low == high)
    if not leaves_none_empty and not nest.allows_empty_tiles(loop):
        raise Decline("a part may be empty, and its windows would then be out of bounds")


def _run_part(
    op: Operation, rewriter: Rewriter, box: Spans, inits: Sequence[Value]
) -> tuple[Operation, list[Value]]:
    """The op on one box of its iterations, and the inits with its results put in."""
    with writing_to(rewriter, op, dict(enumerate(inits))) as nest:
        part = nest.restrict(rewriter, box)
    results = []
    for number, (value, init) in enumerate(zip(part.values, inits, strict=True)):
        place = loops_of(op).result_box(rewriter, number, box)
        results.append(rewriter.emit(tensor.InsertSlice.create(value, init, *as_box(place))))
    return part.op, results


class Arithmetic(NamedTuple):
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
    """A size, the next multiple of the divisor, and where tiles of the first end: 3, 4, 6 for 14.

    That the divisor divides a dynamic extent is asserted.
    """
    _check_sizes(op, loop, target, divisor)
    if (known := op.static_loop_sizes[loop]) != DYNAMIC and (not known or known % divisor):
        raise Decline(f"loop {loop} does not run a positive multiple of {divisor} times")

    number, apply = (sizes := Arithmetic(builder)).number, sizes.apply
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

    number, apply = (sizes := Arithmetic(builder)).number, sizes.apply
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
