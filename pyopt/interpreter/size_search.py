"""Finds dynamic sizes that fit together, by running the function.

Each `Misfit` says what it found and what it needed, and the sizes are changed until the run gets
further. No op has to describe its constraints: its checks at run time are all there is.
"""

import math
from collections.abc import Callable, Iterator
from itertools import chain, combinations, islice
from typing import NamedTuple

from pyopt.runtime.errors import Fault, Misfit

_MAX_RUNS = 300
_MAX_SUBSETS = 24  # of the unknowns that have one value
_MAX_DETOURS = 4  # for one fault

Sizes = tuple[int, ...]
"""A value for each unknown."""


class Attempt(NamedTuple):
    sizes: Sizes
    checks: int  # of sizes, that the run passed
    fault: Fault | None

    @property
    def progress(self) -> float:
        return self.checks if self.fault else math.inf

    @property
    def gap(self) -> int:
        """How far the check that failed was from passing."""
        return abs(self.fault.needed - self.fault.actual) if isinstance(self.fault, Misfit) else 0


class SizeSearch:
    def __init__(self, run: Callable[[Sizes], Attempt], allows: Callable[[Sizes], bool]) -> None:
        self._run = run
        self._allows = allows
        self._attempts: dict[Sizes, Attempt] = {}

    def improve(self, attempt: Attempt, settled: frozenset[int] = frozenset()) -> Attempt:
        """Mend one fault after another, leaving the settled unknowns as they are."""
        while mended := self._mend(attempt, settled):
            attempt = mended
        return attempt

    def _mend(self, current: Attempt, settled: frozenset[int]) -> Attempt | None:
        """Best is a change that passes the check, then one that comes nearer to it.

        The last resort is a detour: a change that upsets an earlier check, which other unknowns
        must then mend.
        """
        nearest, setbacks = current, []
        for attempt in self._neighbours(current, settled):
            if attempt.progress > current.progress:
                return attempt
            if attempt.progress < current.progress:
                setbacks.append(attempt)
            elif attempt.gap < nearest.gap and attempt.sizes.count(0) <= current.sizes.count(0):
                nearest = attempt  # 0 is near to every small size, but leads nowhere
                if 2 * nearest.gap <= current.gap:
                    break
        if nearest is not current:
            return nearest
        for setback in setbacks[:_MAX_DETOURS]:
            detour = self.improve(setback, settled | _changed(current.sizes, setback.sizes))
            if detour.progress > current.progress:
                return detour
        return None

    def _neighbours(self, current: Attempt, settled: frozenset[int]) -> Iterator[Attempt]:
        if not isinstance(current.fault, Misfit):
            return
        for sizes in dict.fromkeys(_repairs(current.sizes, settled, current.fault)):
            if len(self._attempts) >= _MAX_RUNS:
                return
            if sizes != current.sizes and self._allows(sizes):
                if sizes not in self._attempts:
                    self._attempts[sizes] = self._run(sizes)
                yield self._attempts[sizes]


def _changed(before: Sizes, after: Sizes) -> set[int]:
    return {position for position, size in enumerate(before) if size != after[position]}


def _repairs(sizes: Sizes, settled: frozenset[int], misfit: Misfit) -> Iterator[Sizes]:
    """Unknowns of one value may be tied by an earlier op, so a change is to some or all of them."""
    free = {position: size for position, size in enumerate(sizes) if position not in settled}
    for old, new in _changes(sorted(set(free.values()), reverse=True), misfit):
        alike = [position for position, size in free.items() if size == old]
        parts = chain.from_iterable(combinations(alike, count) for count in range(1, len(alike)))
        for chosen in (alike, *islice(parts, _MAX_SUBSETS)):
            yield tuple(new if position in chosen else size for position, size in enumerate(sizes))


def _changes(values: list[int], misfit: Misfit) -> Iterator[tuple[int, int]]:
    """An old value and a new one that might mend the fault, the likeliest first.

    Either side of the check may be an unknown itself, a sum with one, or a product with one.
    """
    directions = sorted([(misfit.actual, misfit.needed), (misfit.needed, misfit.actual)])
    yield from reversed(directions)
    for have, want in directions:
        yield from ((old, old + want - have) for old in values)
    for have, want in directions:
        yield from ((old, old * want // have) for old in values if have and not old * want % have)
    yield from ((old, old + step) for step in (1, -1) for old in values)
