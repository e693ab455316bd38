"""How large the input may be, and the settings that Python needs for input of that size."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

MAX_NESTING = 256
"""Regions within regions, brackets within brackets, operators within operators."""

MAX_EXPRESSION_SIZE = 10_000
"""Operators and operands in one affine expression, and operators in the text of one map or set."""

MAX_ATTRIBUTE_SIZE = 10_000_000
"""Parts in one type or attribute, once its aliases are expanded."""

MAX_LITERAL_DIGITS = 20_000
"""Digits in one decimal number. Converting takes quadratic time, so longer ones go in hex."""

_FRAMES_PER_LEVEL = 40


class _SharedSettings:
    """They belong to the process: the first thread in changes them, and the last out undoes it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.users = 0
        self.undo = ExitStack()

    def acquire(self) -> None:
        with self.lock:
            self.users += 1
            if self.users > 1:
                return
            self.undo.callback(gc.enable if gc.isenabled() else gc.disable)
            self.undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            self.undo.callback(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
            gc.disable()
            sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_NESTING * _FRAMES_PER_LEVEL))
            sys.set_int_max_str_digits(0)

    def release(self) -> None:
        with self.lock:
            self.users -= 1
            if not self.users:
                self.undo.close()


_settings = _SharedSettings()


@contextmanager
def bulk_work() -> Iterator[None]:
    """Pause the garbage collector and allow the deepest IR and widest integers, for a while.

    Building IR allocates many linked objects and frees few, so collections would only cost time.
    """
    _settings.acquire()
    try:
        yield
    finally:
        _settings.release()
