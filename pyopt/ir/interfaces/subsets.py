"""Ops that take a part out of a tensor, or put one in."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from pyopt.ir.behaviours import Behaviour
from pyopt.ir.values import Mixed, Value


class Subset(NamedTuple):
    """A box in `whole`, which the op reads as `part`. If that is an operand, it writes it."""

    whole: Value
    part: Value
    offsets: Sequence[Mixed]
    sizes: Sequence[Mixed]
    strides: Sequence[Mixed]
    # How the part's elements lie in the box. None if reading may not give back what was written.
    arrangement: Hashable | None = ()


subset_of: Behaviour[Callable[[Any], Subset | None]] = Behaviour("{package}.subsets")
