"""The algebra of the groups by which reshapes merge and split dimensions."""

import math
from collections.abc import Collection, Iterable, Sequence, Sized
from itertools import accumulate, pairwise

from pyopt.dialects.shaped.reshapes import Groups
from pyopt.ir import DYNAMIC


def groups_of(runs: Iterable[Sized]) -> Groups:
    """Consecutive dimensions, as many in each group as its run has items."""
    return _between([*accumulate(map(len, runs), initial=0)])


def compose_groups(fine: Groups, coarse: Groups) -> Groups:
    """Collapsing by `fine` and then by `coarse`, in one step."""
    return [[dim for middle in group for dim in fine[middle]] for group in coarse]


def factor_groups(fine: Groups, whole: Groups) -> Groups | None:
    """What remains of collapsing by `whole` after `fine`, if no fine group straddles two."""
    count_at_end = {group[-1]: count for count, group in enumerate(fine, 1)}
    if any(group[-1] not in count_at_end for group in whole):
        return None
    return _between([0, *(count_at_end[group[-1]] for group in whole)])


def groups_without(rank: int, units: Collection[int]) -> Groups:
    """Each of these dimensions joins the one before it; leading ones join the first that stays."""
    starts = [dim for dim in range(rank) if dim not in units]
    return _between([0, *starts[1:], rank]) if starts else []


def infer_groups(expanded: Sequence[int], collapsed: Sequence[int]) -> Groups | None:
    """The groups that collapse one shape into another of lower rank, if the sizes settle them.

    They do if matching from the left and from the right differ only in where the 1s go.
    """
    if len(expanded) <= len(collapsed):
        return None
    if not collapsed:
        return [] if set(expanded) <= {1, DYNAMIC} else None
    forward = _earliest_cuts(expanded, collapsed)
    backward = _earliest_cuts(expanded[::-1], collapsed[::-1])
    if forward is None or backward is None:
        return None
    for cut, from_end in zip(forward, reversed(backward), strict=True):
        low, high = sorted((cut, len(expanded) - from_end))
        if any(size != 1 for size in expanded[low:high]):
            return None
    return _between(forward)


def _earliest_cuts(expanded: Sequence[int], collapsed: Sequence[int]) -> list[int] | None:
    """Where each group starts and the last one ends. Skipped dimensions join a `?` before them."""
    cuts, previous = [0], 1
    for size in collapsed:
        run = _first_run(expanded, cuts[-1], size)
        if run is None or (run.start > cuts[-1] and previous != DYNAMIC):
            return None
        cuts[-1] = run.start
        cuts.append(run.stop)
        previous = size
    if previous != DYNAMIC and any(size != 1 for size in expanded[cuts[-1] :]):
        return None
    return [*cuts[:-1], len(expanded)]


def _first_run(shape: Sequence[int], earliest: int, size: int) -> range | None:
    """The run of dimensions that ends soonest among those that collapse into this size."""
    for stop in range(earliest + 1, len(shape) + 1):
        for start in range(earliest, stop):
            run = shape[start:stop]
            if size == (DYNAMIC if DYNAMIC in run else math.prod(run)):
                return range(start, stop)
    return None


def _between(cuts: Sequence[int]) -> Groups:
    return [list(range(start, stop)) for start, stop in pairwise(cuts)]
