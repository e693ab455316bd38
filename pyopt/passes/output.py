"""Text that a pass writes for the user, as `transform.print` does. The library never prints it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_sink: ContextVar[Callable[[str], object] | None] = ContextVar("sink", default=None)


def write_output(text: str) -> None:
    if sink := _sink.get():
        sink(text)


@contextmanager
def output_to(sink: Callable[[str], object]) -> Iterator[None]:
    token = _sink.set(sink)
    try:
        yield
    finally:
        _sink.reset(token)
