"""Lets `--explain` and `--check-semantics` watch any pass's patterns, without its help."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pyopt.ir import Diagnostic, Operation
from pyopt.rewrite.patterns import Decline, Pattern


class RewriteObserver:
    def declined(self, pattern: Pattern, op: Operation, reason: Decline) -> None:
        """A pattern looked at an op and left it alone."""

    def applied(self, name: str, op: Operation) -> None:
        """A pattern or fold has rewritten an op, which may be gone by now."""

    def remarked(self, remark: Diagnostic) -> None:
        """A pass has made a costly choice outside any pattern, and says why."""


_observers: ContextVar[tuple[RewriteObserver, ...]] = ContextVar("observers", default=())
current_observers = _observers.get


@contextmanager
def observing(observer: RewriteObserver) -> Iterator[None]:
    token = _observers.set((*_observers.get(), observer))
    try:
        yield
    finally:
        _observers.reset(token)
