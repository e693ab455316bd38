"""A branch hands buffers on to the arguments of its targets."""

from pyopt.conversions.bufferize.model import Access, Alias, Bufferizable, is_tensor
from pyopt.conversions.bufferize.rewriter import BufferRewriter
from pyopt.ir import Region, Value
from pyopt.ir.interfaces import BranchLike


class Branch(Bufferizable):
    op: BranchLike

    def access(self, position: int) -> Access:
        target = _arguments_by_position(self.op).get(position)
        return Access(aliases=[Alias(target, is_certain=False)]) if target else Access(reads=True)

    def rewrite(self, rewriter: BufferRewriter) -> None:
        """That is left to the op around, with `rewrite_blocks`."""


def rewrite_blocks(region: Region, rewriter: BufferRewriter) -> None:
    """Make buffers of the arguments of all blocks, and of what branches pass to them."""
    for block in region.blocks:
        rewriter.retype(block.arguments)
    for op in (block.last for block in region.blocks if isinstance(block.last, BranchLike)):
        for position, argument in _arguments_by_position(op).items():
            if is_tensor(value := op.operands[position]):
                there = rewriter.after_value(value)
                op.set_operand(position, there.converted(there.buffer(value), argument.type))


def _arguments_by_position(op: BranchLike) -> dict[int, Value]:
    arguments = (argument for block in op.successors for argument in block.arguments)
    return dict(enumerate(arguments, len(op.selectors)))
