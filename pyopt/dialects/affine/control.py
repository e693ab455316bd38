"""Constant bounds decide whether a loop's body runs, and whether it runs again."""

from pyopt.dialects.affine import For, Yield
from pyopt.ir.interfaces.control import Constants, Destinations, destinations


def _distance(loop: For) -> int | None:
    [(_, lower, upper, _)] = loop.counters()
    return upper - lower if isinstance(lower, int) and isinstance(upper, int) else None


@destinations
def of_loop(op: For, constants: Constants) -> Destinations:
    distance = _distance(op)
    return None if distance is None else [op.body if distance > 0 else None]


@destinations
def of_yield(op: Yield, constants: Constants) -> Destinations:
    if not isinstance(loop := op.parent, For) or (distance := _distance(loop)) is None:
        return None
    return [None] if distance <= loop.step else None
