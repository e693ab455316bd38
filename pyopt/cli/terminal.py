"""Standard error, and whether a stream gets colour. rich is imported only once one does."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Literal

STDIN, STDOUT, STDERR = 0, 1, 2

Clearing = Callable[[], AbstractContextManager[object]]

colour_choice: ContextVar[bool | None] = ContextVar("colour_choice", default=None)  # of `--color`
_clearing: ContextVar[Clearing] = ContextVar("clearing", default=nullcontext)


@contextmanager
def shared_with(clearing: Clearing) -> Iterator[None]:
    """Meanwhile there is a progress line, which `clearing` keeps out of the way of output."""
    token = _clearing.set(clearing)
    try:
        yield
    finally:
        _clearing.reset(token)


def make_room() -> AbstractContextManager[object]:
    return _clearing.get()()


def is_fancy(stream: int) -> bool:
    """Whether a person is looking at the stream, and wants more than plain text."""
    return os.isatty(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def has_colour(stream: int) -> bool:
    choice = colour_choice.get()
    return is_fancy(stream) if choice is None else choice


def paint(text: str, style: str, stream: int = STDERR) -> str:
    """The text in one of rich's styles, if the stream has colour."""
    if not has_colour(stream):
        return text
    from rich.style import Style

    return Style.parse(style).render(text)


def paint_ir(text: str, stream: int = STDERR) -> str:
    if not has_colour(stream):
        return text
    from pyopt.syntax.highlighting import for_terminal

    return for_terminal(text)


def say(text: str, end: Literal["\n", ""] = "\n") -> None:
    """Write to standard error. Bytes of the input that are not UTF-8 come out as they went in."""
    with _unless_unwritable(), make_room(), open(STDERR, "wb", closefd=False) as stream:
        if sys.stderr:
            sys.stderr.flush()
        stream.write((text + end).encode(errors="surrogateescape"))


@contextmanager
def _unless_unwritable() -> Iterator[None]:
    """There is nowhere to complain about standard error, but a closed pipe still ends the run."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError:
        pass
