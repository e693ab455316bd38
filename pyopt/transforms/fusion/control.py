"""Whether a fusion that is sound is also wanted."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline

T = TypeVar("T")

Control = Callable[[Operation, Operation], None]
"""Given a producer and its consumer, declines if they should stay apart."""


def always(producer: Operation, consumer: Operation) -> None:
    """Even if the producer must then be computed twice."""


def has_one_use(producer: Operation, consumer: Operation) -> None:
    if (uses := count_uses(producer)) != 1:
        raise Decline(f"the producer has {uses} users")


def count_uses(op: Operation) -> int:
    return sum(len(result.use_set) for result in op.results)


def first_possible(positions: Iterable[int], attempt: Callable[[int], T], if_none: Decline) -> T:
    """Try operands in turn. If all decline, so does this, with the first one's reason."""
    reasons = []
    for position in positions:
        try:
            return attempt(position)
        except Decline as decline:
            reasons.append(str(decline))
    raise Decline(reasons[0]) if reasons else if_none


def produced_by(kind: type[Operation], values: Iterable[Value]) -> list[int]:
    """The positions of the values that ops of this kind define."""
    return [i for i, value in enumerate(values) if isinstance(value.owner, kind)]
