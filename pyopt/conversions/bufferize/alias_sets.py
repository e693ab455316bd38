"""Values that may share a buffer, with their reads and writes indexed by time.

A set has no conflict within itself, so joining two needs only the pairs across them, and of those
only the writes that fall while a read is waiting. That keeps the analysis close to linear.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from pyopt.conversions.bufferize.conflicts import Race
from pyopt.ir import Value
from pyopt.ir.values import Use


class Read(NamedTuple):
    use: Use
    exposure: Sequence[range]  # the times at which a write might spoil it


class Write(NamedTuple):
    use: Use
    time: int


_TIME = attrgetter("time")


class AliasSet:
    def __init__(self, *values: Value) -> None:
        self.values = list(values)
        self.read_only: list[Value] = []
        self.reads: list[Read] = []
        self.writes: list[Write] = []  # by time
        self.race: Race | None = None  # which matters only if something reads
        self._exposed: dict[tuple[int, int], list[Read]] = defaultdict(list)  # by `_segments`
        self._levels = 0

    def __len__(self) -> int:
        return len(self.values) + len(self.reads) + len(self.writes)

    def add_read(self, read: Read) -> None:
        self.reads.append(read)
        for times in read.exposure:
            self._levels = max(self._levels, len(times).bit_length())
            for segment in _segments(times):
                self._exposed[segment].append(read)

    def add_write(self, write: Write) -> None:
        insort(self.writes, write, key=_TIME)

    def absorb(self, other: "AliasSet") -> None:
        self.values += other.values
        self.read_only += other.read_only
        self.race = self.race or other.race
        for read in other.reads:
            self.add_read(read)
        for write in other.writes:
            self.add_write(write)

    def encounters(self, smaller: "AliasSet") -> Iterator[tuple[Use, Use]]:
        """Each read of either set, with each write of the other to which it is exposed."""
        for write in smaller.writes:
            for level in range(self._levels):
                for read in self._exposed.get((level, write.time >> level), ()):
                    yield read.use, write.use
        for read in smaller.reads if self.writes else ():
            for times in read.exposure:
                start = bisect_left(self.writes, times.start, key=_TIME)
                for index in range(start, bisect_left(self.writes, times.stop, key=_TIME)):
                    yield read.use, self.writes[index].use


def _segments(times: range) -> Iterator[tuple[int, int]]:
    """The range in few pieces, as in a segment tree: `(k, i)` is the i-th run of 2**k times."""
    level, start, stop = 0, times.start, times.stop
    while start < stop:
        if start % 2:
            yield level, start
        if stop % 2:
            yield level, stop - 1
        level, start, stop = level + 1, (start + 1) // 2, stop // 2
