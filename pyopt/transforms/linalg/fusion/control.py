"""Whether a fusion that is sound is also wanted."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from pyopt.dialects import linalg
from pyopt.ir import Operation, Value
from pyopt.rewrite import Decline

T = TypeVar("T")

WIDE = 64
"""With more inputs than this, an op is rebuilt for all of them at once, not for each in turn."""

Control = Callable[[Operation, Operation], None]
"""Given a producer and its consumer, declines if they should stay apart."""


def always(producer: Operation, consumer: Operation) -> None:
    """Wants every fusion, even if the producer must then be computed twice."""


class InStages:
    """Wants a producer that has one use, but keeps a long one back until a later stage.

    A fusion costs as much as its two ops are long. Growing one op along a whole chain would take
    quadratic time, so a long chain is fused into pieces first, and those into larger pieces.
    """

    def __init__(self) -> None:
        self._longest_body = 100
        self._has_kept_back = False

    def __call__(self, producer: Operation, consumer: Operation) -> None:
        if (uses := count_uses(producer)) != 1:
            raise Decline(f"the producer has {uses} users")
        is_fusion = isinstance(producer, linalg.Generic) and isinstance(consumer, linalg.Generic)
        if is_fusion and any(islice(producer.regions[0].entry, self._longest_body, None)):
            self._has_kept_back = True
            raise Decline("the producer is long, and waits for the next stage")

    def next_stage(self) -> bool:
        """Lets longer producers through, and says whether any has been kept back."""
        is_needed, self._has_kept_back = self._has_kept_back, False
        self._longest_body *= 16
        return is_needed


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
