"""Where control goes from an op, once some of its operands are known."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from pyopt.ir.attributes import Attribute
from pyopt.ir.behaviours import Behaviour
from pyopt.ir.blocks import Block

Constants = Sequence[Attribute | None]
"""For each operand, its value if that is known."""

Destinations = Collection[Block | None] | None
"""The only blocks that may run next, with None for leaving the regions. None if any may."""

destinations: Behaviour[Callable[[Any, Constants], Destinations]] = Behaviour("{package}.control")
"""For a branch, an op whose regions branch, or a terminator of such a region."""
