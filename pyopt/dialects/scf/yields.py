"""The terminator of most regions."""

from pyopt.ir import Block, Effect
from pyopt.ir.fields import Operands
from pyopt.syntax import ForwardingForm


class Yield(ForwardingForm, name="scf.yield"):
    is_terminator = True
    parents = ("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")
    effects = Effect.NONE

    values = Operands()


def yield_of(block: Block) -> Yield:
    """The terminator of a block that the verifier knows to end in a yield."""
    assert isinstance(block.last, Yield)
    return block.last
