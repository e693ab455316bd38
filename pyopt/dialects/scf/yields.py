"""The terminator of most regions."""

from pyopt.ir import Block
from pyopt.ir.interfaces import ReturnLike
from pyopt.syntax import ForwardingForm


class Yield(ForwardingForm, ReturnLike, name="scf.yield"):
    """Ends a region, and gives its values to the op around it."""

    parents = ("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")


def yield_of(block: Block) -> Yield:
    """The terminator of a block that the verifier knows to end in a yield."""
    assert isinstance(block.last, Yield)
    return block.last
