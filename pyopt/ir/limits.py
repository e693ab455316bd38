"""How large the input may be, and the interpreter settings that work within that needs."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

MAX_NESTING = 256
"""Regions within regions, brackets within brackets, operators within operators."""

MAX_EXPRESSION_SIZE = 10_000
"""Operators and operands in one affine expression."""

MAX_ATTRIBUTE_SIZE = 10_000_000
"""Parts in one type or attribute, once its aliases are expanded."""

MAX_LITERAL_DIGITS = 4_000
"""Digits in one number. Converting a longer one takes quadratic time."""

_FRAMES_PER_LEVEL = 40


@contextmanager
def bulk_work() -> Iterator[None]:
    """Pause the garbage collector and allow the deepest IR, then put both settings back.

    Building IR allocates many linked objects and frees few, so collections would only cost time.
    """
    collecting, recursion_limit = gc.isenabled(), sys.getrecursionlimit()
    gc.disable()
    sys.setrecursionlimit(max(recursion_limit, MAX_NESTING * _FRAMES_PER_LEVEL))
    try:
        yield
    finally:
        sys.setrecursionlimit(recursion_limit)
        if collecting:
            gc.enable()
