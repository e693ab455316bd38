"""A line on the terminal that says what a long run is doing."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import cycle
from time import monotonic

from pyopt.cli import terminal
from pyopt.cli.watchers.base import Watcher
from pyopt.ir import Operation
from pyopt.passes import Pass

_PATIENCE = 1.5  # seconds before the line appears
_FRAME = 0.1
_ERASE_LINE = "\r\x1b[K"
_ACTIVITIES = {"Parser": "reading", "Output": "printing"}


class Progress(Watcher):
    def __init__(self) -> None:
        self.activity = "starting"
        self._is_drawn = False
        self._screen = threading.RLock()
        self._finished = threading.Event()

    @contextmanager
    def around_session(self) -> Iterator[None]:
        threading.Thread(target=self._animate, args=[monotonic()], daemon=True).start()
        try:
            with terminal.shared_with(self._cleared):
                yield
        finally:
            with self._cleared():
                self._finished.set()

    def around_phase(self, name: str) -> AbstractContextManager[None]:
        self.activity = _ACTIVITIES[name]
        return nullcontext()

    def around_pass(self, step: Pass, op: Operation) -> AbstractContextManager[None]:
        self.activity = f"running {step.name}"
        return nullcontext()

    def _animate(self, start: float) -> None:
        if self._finished.wait(_PATIENCE):
            return
        frames = cycle("|/-\\")
        while not self._finished.wait(_FRAME):
            with self._screen:
                if not self._finished.is_set() and _is_in_foreground():
                    # Back at the line's start, a pass's own print overwrites it.
                    line = f"{next(frames)} {self.activity} ({monotonic() - start:.0f} s)\r"
                    self._draw(line)

    @contextmanager
    def _cleared(self) -> Iterator[None]:
        with self._screen:
            if self._is_drawn:
                self._draw("")
            yield

    def _draw(self, line: str) -> None:
        self._is_drawn = bool(line)
        with suppress(OSError):
            os.write(terminal.STDERR, (_ERASE_LINE + line).encode())


def _is_in_foreground() -> bool:
    """A job that the shell has put in the background must not draw over the prompt."""
    with suppress(OSError, AttributeError):
        return os.tcgetpgrp(terminal.STDERR) == os.getpgrp()
    return True
