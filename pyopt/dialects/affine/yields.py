"""The terminator of the dialect's regions."""

from pyopt.ir.interfaces import ReturnLike
from pyopt.syntax import ForwardingForm


class Yield(ForwardingForm, ReturnLike, name="affine.yield"):
    """Ends the region of an affine op, and gives its values."""

    def verify_self(self) -> None:
        if self.parent is None or self.parent.dialect != "affine":
            raise self.error("only terminates affine.if/for/parallel regions")
        if len(self.values) != len(self.parent.results):
            raise self.error(
                "parent of yield must have same number of results as the yield operands"
            )
        if self.operand_types != self.parent.result_types:
            raise self.error("types mismatch between yield op and its parent")
