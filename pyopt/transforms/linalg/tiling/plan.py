"""What a request to tile means for one op, and whether that is sound. Nothing here builds an op."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pyopt.analysis.ranges import known_divisor
from pyopt.ir import DYNAMIC, Attribute, Mixed, Operation, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.rounding import ceildiv
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline
from pyopt.transforms.linalg.tiling.base import Cut, Cuts, LoopNest


class Tiling(NamedTuple):
    """How to tile. A loop whose size is 0, or is not given, stays whole."""

    sizes: Sequence[Mixed]
    interchange: Sequence[int] = ()  # the op's loops, from the outermost new one inwards
    scalable: Collection[int] = ()  # the loops whose size is multiplied by `vector.vscale`
    parallel: bool = False  # one `scf.forall`, instead of an `scf.for` for each loop
    counts_threads: bool = False  # `sizes` gives the number of tiles; needs `parallel`
    mapping: Sequence[Attribute] | None = None


class Plan(NamedTuple):
    sizes: dict[int, Mixed]  # for each loop that is tiled, in the order of the new loops
    cuts: Cuts


def make_plan(nest: LoopNest[Operation], tiling: Tiling) -> Plan:
    """Declines unless the tiles together compute what the op does."""
    extents, given = nest.extents, dict(enumerate(tiling.sizes))
    order = [*tiling.interchange, *range(len(tiling.interchange), len(extents))][: len(extents)]
    if sorted(order) != list(range(len(extents))):
        raise Decline("invalid interchange vector, not a permutation of the entire iteration space")
    sizes = {loop: given[loop] for loop in order if constant_int(given.get(loop, 0)) != 0}
    if any((constant_int(size) or 0) < 0 for size in sizes.values()):
        raise Decline("a tile size is negative")
    values = (size for size in sizes.values() if isinstance(size, Value))
    if not all(Dominance().is_available(size, nest.op) for size in values):
        raise Decline("a tile size is not computed before the op")

    cut_by = _cut_by_count if tiling.counts_threads else _cut_by_size
    cuts = {loop: cut for loop, size in sizes.items() if (cut := cut_by(size, extents[loop]))}
    nest.check(cuts)
    if tiling.parallel:
        nest.check_concurrent(cuts)
    single = [] if tiling.counts_threads else [i for i in sizes if constant_int(sizes[i]) == 1]
    nest.check_order([*cuts, *(loop for loop in range(len(extents)) if loop not in single)])
    return Plan(sizes, cuts)


def _cut_by_size(size: Mixed, extent: int) -> Cut | None:
    """None if the first tile takes the whole loop."""
    known = constant_int(size)
    is_whole = known is not None and extent != DYNAMIC and known >= extent
    return None if is_whole else Cut(known_divisor(size))


def _cut_by_count(count: Mixed, extent: int) -> Cut | None:
    known = constant_int(count)
    if known is None or extent == DYNAMIC:
        return Cut(1)
    return _cut_by_size(ceildiv(extent, known), extent)
