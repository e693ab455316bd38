"""Matches the lines of two long texts quickly, where most lines occur just once."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher

_SMALL = 10_000  # pairs of lines that difflib's quadratic search may be given


class PatienceMatcher(SequenceMatcher[str]):
    """Lines that are unique on both sides anchor the match, and only short gaps are searched."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new)
        self.old, self.new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        for i, j in self._pairs():
            last = blocks[-1] if blocks else None
            if last and (last.a + last.size, last.b + last.size) == (i, j):
                blocks[-1] = last._replace(size=last.size + 1)
            else:
                blocks.append(Match(i, j, 1))
        return [*blocks, Match(len(self.old), len(self.new), 0)]

    def _pairs(self) -> Iterator[tuple[int, int]]:
        i = j = 0
        for end_i, end_j in _anchors(self.old, self.new):
            yield from ((i + a, j + b) for a, b in _gap(self.old[i:end_i], self.new[j:end_j]))
            yield end_i, end_j
            i, j = end_i + 1, end_j + 1
        yield from ((i + a, j + b) for a, b in _gap(self.old[i:], self.new[j:]))


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The longest run of unique lines that has the same order on both sides."""
    counts = Counter(old), Counter(new)
    places = {line: j for j, line in enumerate(new) if counts[0][line] == counts[1][line] == 1}
    pairs = [(i, places[line]) for i, line in enumerate(old) if line in places]
    ends: list[tuple[int, int]] = []  # the best last pair of a run of each length
    before: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        before[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run = ends[-1:]
    while run and (earlier := before[run[-1]]):
        run.append(earlier)
    return run[::-1]


def _gap(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    if len(old) * len(new) > _SMALL:
        yield from ((i, i) for i, (a, b) in enumerate(zip(old, new, strict=False)) if a == b)
    elif old and new:
        for i, j, size in SequenceMatcher(None, old, new).get_matching_blocks():
            yield from ((i + step, j + step) for step in range(size))
