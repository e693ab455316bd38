"""The worklist that every analysis shares."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from pyopt.ir import Operation

Fact = TypeVar("Fact")


class Solver(Generic[Fact]):
    """Holds a fact for each key, such as a value. A key starts with none, and its fact only rises.

    A subclass says in `visit` what an op implies. The op is visited again whenever a fact that it
    has read changes, so there are no dependences to declare.
    """

    def __init__(self) -> None:
        self._facts: dict[Hashable, Fact] = {}
        self._readers: dict[Hashable, dict[Operation, None]] = defaultdict(dict)
        self._queue: deque[Operation] = deque()
        self._queued: set[Operation] = set()
        self._visiting: Operation | None = None

    def visit(self, op: Operation) -> None:
        """Read facts with `self[key]`, and `merge` those that follow."""
        raise NotImplementedError

    def join(self, first: Fact, second: Fact) -> Fact:
        """The most precise fact that both of two different facts imply. It cannot rise for ever."""
        raise NotImplementedError

    def __getitem__(self, key: Hashable) -> Fact | None:
        if self._visiting:
            self._readers[key][self._visiting] = None
        return self._facts.get(key)

    def merge(self, key: Hashable, fact: Fact) -> None:
        old = self._facts.get(key)
        new = fact if old is None or old == fact else self.join(old, fact)
        if new != old:
            self._facts[key] = new
            self.schedule(self._readers.pop(key, ()))

    def schedule(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            if op not in self._queued:
                self._queued.add(op)
                self._queue.append(op)

    def solve(self) -> None:
        """Visit the scheduled ops until no fact changes."""
        while self._queue:
            self._visiting = self._queue.popleft()
            self._queued.remove(self._visiting)
            self.visit(self._visiting)
        self._visiting = None
