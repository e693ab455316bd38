"""A line on the terminal that says what a long run is doing."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from time import monotonic

from pyopt.cli import terminal
from pyopt.cli.watchers.base import Watcher
from pyopt.ir import Operation
from pyopt.passes import Pass

_PATIENCE = 1.5  # seconds before the line appears
_FRAME = 0.1
_ACTIVITIES = {"Parser": "reading", "Output": "printing"}


class Progress(Watcher):
    def __init__(self) -> None:
        self.activity = "starting"
        self._erase: Callable[[], None] = lambda: None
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
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner, console = Spinner("line"), Console(stderr=True)
        line = Live(
            spinner, console=console, auto_refresh=False, transient=True,
            redirect_stdout=False, redirect_stderr=False,
        )  # fmt: skip
        self._erase = line.stop
        while not self._finished.wait(_FRAME):
            with self._screen:
                if not self._finished.is_set() and _is_in_foreground():
                    spinner.update(text=Text(f"{self.activity} ({monotonic() - start:.0f} s)"))
                    line.start()
                    console.show_cursor()  # or a killed run would leave it hidden
                    line.refresh()

    @contextmanager
    def _cleared(self) -> Iterator[None]:
        with self._screen:
            self._erase()
            yield


def _is_in_foreground() -> bool:
    """A job that the shell has put in the background must not draw over the prompt."""
    with suppress(OSError, AttributeError):
        return os.tcgetpgrp(terminal.STDERR) == os.getpgrp()
    return True
