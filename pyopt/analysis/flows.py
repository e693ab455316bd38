"""Which values may become a block argument, or the result of an op with regions."""

from pyopt.ir import BlockArgument, Value
from pyopt.ir.interfaces import BranchLike, RegionBranch


def sources_of(value: Value) -> list[Value] | None:
    """The operands that branches and regions forward to it; None unless that is all that it is."""
    if isinstance(value, BlockArgument) and value.block.use_set:
        branches = [(op, edge) for op, edge in value.block.use_set if isinstance(op, BranchLike)]
        if len(branches) < len(value.block.use_set):
            return None
        return [branch.edges[edge].operands[value.index] for branch, edge in branches]
    holder = value.block.parent if isinstance(value, BlockArgument) else value.owner
    if not isinstance(holder, RegionBranch):
        return None
    flows = [flow for flow in holder.flows() if value in flow.inputs]
    return [flow.operands[flow.inputs.index(value)] for flow in flows] or None
