"""Searches of any directed graph: of blocks, of values or of functions."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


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
