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
    """Pause the garbage collector and allow the deepest IR and widest integers, for a while.

    Building IR allocates many linked objects and frees few, so collections would only cost time.
    """
    collecting, recursion_limit = gc.isenabled(), sys.getrecursionlimit()
    digit_limit = sys.get_int_max_str_digits()
    gc.disable()
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(max(recursion_limit, MAX_NESTING * _FRAMES_PER_LEVEL))
    try:
        yield
    finally:
        sys.set_int_max_str_digits(digit_limit)
        sys.setrecursionlimit(recursion_limit)
        if collecting:
            gc.enable()
