"""Text that a pass writes for the user, as `transform.print` does. The library never prints it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Sink = Callable[[str], object]

_sinks: ContextVar[tuple[Sink, Sink] | None] = ContextVar("sinks", default=None)


def write_output(text: str) -> None:
    """To go where the IR does."""
    if sinks := _sinks.get():
        sinks[0](text)


def write_report(text: str) -> None:
    """To go where diagnostics do."""
    if sinks := _sinks.get():
        sinks[1](text)


@contextmanager
def output_to(output: Sink, reports: Sink) -> Iterator[None]:
    token = _sinks.set((output, reports))
    try:
        yield
    finally:
        _sinks.reset(token)
