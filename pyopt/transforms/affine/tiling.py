"""Tiles a perfect nest of affine loops."""

from collections.abc import Callable, Sequence

from pyopt.analysis.dependences import Dependences
from pyopt.analysis.effects import memory_effects
from pyopt.analysis.loops import perfect_nest
from pyopt.dialects import affine
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.affine.counters import trip_count, trip_count_divisor
from pyopt.ir import Value
from pyopt.ir.affine import Constant, Dim, IntegerSet
from pyopt.rewrite import Decline, Rewriter, pattern
from pyopt.transforms.affine.nests import require_none, tile_number

Sizing = Callable[[Sequence[affine.For]], Sequence[int]]
"""Chooses a tile size for each loop of a nest."""


@pattern
def tile_nest(root: affine.For, rewriter: Rewriter, sizing: Sizing, separate: bool) -> None:
    """for %i = 0 to 50 {body}
    -> for %t = 0 to 50 step 32 { for %i = %t to min(%t + 32, 50) {body} }
    """
    nest = perfect_nest(root)
    if any(loop.results for loop in nest):
        raise Decline("a loop carries values")
    if any(root.region.contains(value.block) for loop in nest for value in loop.operands):
        raise Decline("the bounds of one loop depend on another")
    sizes = sizing(nest)
    if not all(0 < size * loop.step < 2**63 for loop, size in zip(nest, sizes, strict=True)):
        raise Decline("the step of a tile would be out of range")
    _require_same_results(nest, sizes)
    tiles, inside = [], rewriter
    for loop, size in zip(nest, sizes, strict=True):
        tiles.append(inside.insert(affine.For.create(loop.lower, loop.upper, loop.step * size)))
        inside = inside.before(tiles[-1].terminator)
    inside.move(root)
    for loop, tile, size in zip(nest, tiles, sizes, strict=True):
        start = tile.induction_variable
        rewriter.update(
            loop, upper=_end_of_tile(loop, start, size), lower=AffineValueMap.identity([start])
        )
    if separate and all(loop.step == 1 for loop in nest):
        _separate_full_tiles(nest, rewriter)


def _require_same_results(nest: Sequence[affine.For], sizes: Sequence[int]) -> None:
    assert nest[0].block
    counters = [loop.induction_variable for loop in nest]
    # The tiles of the outermost loop follow each other in order, whatever its bounds.
    if len(nest) > 1:
        effects, tiles = memory_effects(nest[0]), list(map(tile_number, nest, sizes))
        analysis = Dependences(nest[0].block)
        require_none(analysis.find(effects, effects, lambda op: counters, lambda op: tiles))


def _end_of_tile(loop: affine.For, start: Value, size: int) -> AffineValueMap:
    count, upper = trip_count(loop), loop.upper
    if count is not None and count < size:
        return AffineValueMap((Dim(0) + count * loop.step,), (start,))
    if trip_count_divisor(loop) % size == 0:
        return AffineValueMap((Dim(0) + size * loop.step,), (start,))
    end = Dim(len(upper.dims)) + size * loop.step
    return AffineValueMap((end, *upper.results), (*upper.dims, start), upper.symbols)


def _separate_full_tiles(nest: Sequence[affine.For], rewriter: Rewriter) -> None:
    """nest -> if (the tile is full) {nest without minima} else {nest}"""
    slack = AffineValueMap()
    for loop in nest:
        full, *limits = loop.upper.results
        slack = slack.joined(loop.upper.with_results(limit - full for limit in limits))
    choice = rewriter.before(nest[0]).insert(affine.If.create(slack.composed(), with_else=True))
    if not slack.results:
        rewriter.update(choice, condition=IntegerSet(0, 0, ((Constant(0), True),)))
    for loop in perfect_nest(rewriter.at_start(choice.then_block).clone(nest[0]))[: len(nest)]:
        rewriter.update(loop, upper=loop.upper.with_results(loop.upper.results[:1]).canonical())
    rewriter.at_start(choice.else_region.entry).move(nest[0])
