"""cf to llvm. A block's arguments change type with the first branch to it."""

from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import cf, llvm
from pyopt.ir import Block, Operation
from pyopt.ir.interfaces import Edge
from pyopt.rewrite import PatternSet

patterns = PatternSet()

BRANCHES: dict[type[Operation], type[Operation]] = {
    cf.Branch: llvm.Branch,
    cf.CondBranch: llvm.CondBranch,
    cf.Switch: llvm.Switch,
}


@patterns.add
def lower_branch(op: cf.Branch | cf.CondBranch | cf.Switch, b: Lowering) -> Operation:
    """`cf.br ^next(%i : index)` -> `llvm.br ^next(%i : i64)`"""
    operands = b.values(op.operands)
    for target in op.successors:
        b.retype_arguments(target)
    return BRANCHES[type(op)](operands, (), op.all_attributes, (), op.successors)


@patterns.add
def lower_assertion(op: cf.Assert, b: Lowering) -> None:
    """`cf.assert %ok, "why"` -> a branch to a last block that calls `puts` and `abort`"""
    b.require_room_for_blocks(op)
    block = op.block
    assert block and block.region
    rest, failure = b.split_after(op, []), block.region.append(Block())
    fail = b.at_end(failure)
    fail.call("puts", [fail.string(op.message, "assert_msg")])
    fail.call("abort")
    fail.insert(llvm.Unreachable())
    b.at_end(block).insert(llvm.CondBranch.create(op.condition, Edge(rest), Edge(failure)))
    b.erase(op)
