"""Lets the passes on a module's functions analyse that module once, and not once for each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from pyopt.ir import Operation

T = TypeVar("T")

_results: ContextVar[dict[object, Any]] = ContextVar("results")


@contextmanager
def caching_analyses() -> Iterator[None]:
    """For as long as only the insides of functions change, and keep their meaning."""
    token = _results.set({})
    try:
        yield
    finally:
        _results.reset(token)


def cached(analysis: Callable[[Operation], T], root: Operation) -> T:
    results = _results.get({})
    if (analysis, root) not in results:
        results[analysis, root] = analysis(root)
    result: T = results[analysis, root]
    return result
