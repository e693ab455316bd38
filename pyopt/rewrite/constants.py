"""Gathers constants at the top of their function, and shares the equal ones."""

from pyopt.ir import Block, Operation, Region
from pyopt.ir.locations import UNKNOWN_LOCATION
from pyopt.rewrite.rewriter import Rewriter


class ConstantPool:
    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._shared: dict[tuple[object, ...], Operation] = {}
        self._pooled: set[Operation | None] = set()

    def add(self, op: Operation) -> bool:
        """Whether the op stays. If an equal one came before, that takes its uses."""
        assert op.block
        home = home_of(op.block)
        shared = self._shared.setdefault((home, op.dialect, op.constant_value, op.result.type), op)
        if shared is not op:
            self._rewriter.replace(op, shared.result)
            shared.location = UNKNOWN_LOCATION
            return False
        # A constant that is already among the leading ones keeps its place; others go in front.
        if op.block is not home.entry or (op.previous and op.previous not in self._pooled):
            home.entry.insert(op, home.entry.first)
            op.location = UNKNOWN_LOCATION
        self._pooled.add(op)
        return True


def home_of(block: Block) -> Region:
    """The nearest region that a constant in the block may not, or might not be able to, leave."""
    while True:
        assert block.region
        parent = block.parent
        if not parent or parent.is_isolated or not parent.is_registered or not parent.block:
            return block.region
        block = parent.block
