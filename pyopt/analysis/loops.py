"""What holds of a loop and the ops in it, whatever its dialect."""

from collections.abc import Container
from typing import TypeVar

from pyopt.analysis.ranges import is_at_most
from pyopt.ir import Operation, Value
from pyopt.ir.interfaces import LoopLike

LoopT = TypeVar("LoopT", bound=LoopLike)


def perfect_nest(loop: LoopT) -> list[LoopT]:
    """The loop and those of its kind inside it, for as long as each body holds only the next."""
    nest = [loop]
    while True:
        body = nest[-1].regions[0].entry
        if not isinstance(inner := body.first, type(loop)) or inner.next is not body.last:
            return nest
        nest.append(inner)


def is_invariant(op: Operation, loop: Operation, apart_from: Container[Value] = ()) -> bool:
    """Whether the op, with those inside it, uses no value that the rest of the loop defines."""
    used = (value for inner in op.walk() for value in inner.operands if value not in apart_from)
    holders = (value.block.parent for value in used if value.block)
    return all(op.contains(holder) or not loop.contains(holder) for holder in holders)


def surely_runs(loop: LoopLike) -> bool:
    counters = loop.counters()
    return bool(counters) and all(
        lower is not None and upper is not None and is_at_most(lower, upper, margin=1)
        for _, lower, upper, _ in counters
    )
