"""Searches of any directed graph: of blocks, of values or of functions."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from typing import Generic, TypeVar

T = TypeVar("T")
Fact = TypeVar("Fact")


def reachable(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """The starts and all that they lead to, each once. It searches only as far as it is read."""
    seen, pending = set(), list(starts)
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            yield node
            pending += successors(node)


def strongly_connected(successors: Mapping[T, Iterable[T]]) -> list[list[T]]:
    """The groups of nodes that reach one another, each after those that it reaches (Tarjan)."""
    groups: list[list[T]] = []
    lowest: dict[T, int] = {}  # the earliest place on the stack that a node reaches
    stack: list[T] = []
    path = [(-1, iter(successors))]  # the place of each node being searched, and its successors
    while path:
        place, following = path[-1]
        if (node := next(following, None)) is not None and node not in lowest:
            lowest[node] = len(stack)
            path.append((len(stack), iter(successors[node])))
            stack.append(node)
            continue
        if node is None:
            path.pop()
            if not path:
                break
            node = stack[place]
            if lowest[node] == place:
                groups.append(stack[place:][::-1])
                lowest.update(dict.fromkeys(stack[place:], len(successors)))
                del stack[place:]
        if (parent := path[-1][0]) >= 0:
            lowest[stack[parent]] = min(lowest[stack[parent]], lowest[node])
    return groups


class Closure(Generic[T, Fact]):
    """For a node, the `join` of the `own` facts of all that it reaches. Each is worked out once."""

    def __init__(
        self,
        successors: Callable[[T], Iterable[T]],
        own: Callable[[T], Fact],
        join: Callable[[Fact, Fact], Fact],
    ) -> None:
        self._successors = successors
        self._own = own
        self._join = join
        self._facts: dict[T, Fact] = {}

    def __call__(self, node: T) -> Fact:
        facts = self._facts
        if node not in facts:
            unknown = {each: self._unknown(each) for each in reachable([node], self._unknown)}
            for group in strongly_connected(unknown):
                following = (each for member in group for each in self._successors(member))
                known = [facts[each] for each in following if each in facts]
                fact = reduce(self._join, [*map(self._own, group), *known])
                facts.update(dict.fromkeys(group, fact))
        return facts[node]

    def _unknown(self, node: T) -> list[T]:
        return [each for each in self._successors(node) if each not in self._facts]
