"""Arithmetic on positions, which loops and indexing maps share."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pyopt.ir import AffineMap
from pyopt.runtime.errors import Fault


def evaluate_map(map: AffineMap, dims: Sequence[Any], symbols: Sequence[Any] = ()) -> Sequence[Any]:
    """On integers, or on arrays of them."""
    try:
        with np.errstate(divide="raise"):
            return map.evaluate(dims, symbols)
    except (ZeroDivisionError, FloatingPointError):
        raise Fault("divides by zero") from None


def points(ranges: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """As `itertools.product`, which would first copy each range, however long."""
    if not ranges:
        yield ()
    elif all(ranges):
        for outer in points(ranges[:-1]):
            yield from ((*outer, inner) for inner in ranges[-1])
