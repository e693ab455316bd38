"""Replaces one call with the body that it calls."""

from pyopt.dialects import cf
from pyopt.ir import Block, Operation, Region
from pyopt.ir.blocks import children_of
from pyopt.ir.interfaces import CallableLike, CallLike, Edge
from pyopt.ir.interfaces.calls import (
    adapt_inlined_op,
    return_as_branch,
    why_not_inlinable,
    why_not_inlinable_into,
)
from pyopt.ir.limits import MAX_NESTING
from pyopt.ir.locations import CallSiteLocation
from pyopt.rewrite import Decline, Rewriter


def inline_call(
    call: CallLike, callee: CallableLike, rewriter: Rewriter, *, move: bool = False
) -> list[Operation]:
    """Gives the ops that took the call's place. To `move` the body empties the callee."""
    region = callee.callable_region
    assert region
    _check_host(call, callee, region)
    _check_guests(call, callee.walk())

    returning = {end.block for end in callee.returns()}
    returns = [block in returning for block in region.blocks]
    blocks = (region.take_blocks() if move else region.clone()).blocks
    ends = [block.terminator for block, is_end in zip(blocks, returns, strict=True) if is_end]
    arrived = [inner for block in blocks for op in block for inner in op.walk()]
    site = call.location.resolve()
    for op in arrived:
        op.location = CallSiteLocation(op.location.resolve(), site)

    if returns == [True]:
        rewriter.before(call).inline(blocks[0], call.call_arguments)
        rewriter.replace(call, ends[0].operands)
        rewriter.erase(ends[0])
    else:
        _splice(call, blocks, ends, rewriter)
    for op in arrived:
        if adapt := adapt_inlined_op.of(type(op)):
            adapt(op)
    return arrived


def _splice(call: CallLike, blocks: list[Block], ends: list[Operation], rewriter: Rewriter) -> None:
    """The returns become branches to the ops after the call."""
    rest = rewriter.split_after(call, blocks[1:], call.result_types)
    rewriter.before(call).inline(blocks[0], call.call_arguments)
    for end in ends:
        branch = return_as_branch.of(type(end)) or _plain_branch
        rewriter.replace(end, branch(end, rest))
    rewriter.replace(call, rest.arguments)


def _plain_branch(end: Operation, rest: Block) -> Operation:
    return cf.Branch.create(Edge(rest, end.operands))


def _check_host(call: CallLike, callee: CallableLike, body: Region) -> None:
    host = call.parent
    assert host and call.block and call.block.region
    if "no_inline" in call.all_attributes or "no_inline" in callee.all_attributes:
        raise Decline("the call or the callee is marked no_inline")
    if call.is_terminator or not host.is_registered or callee.contains(call):
        raise Decline("the call is a terminator, in an unknown op, or in its own callee")
    is_straight = len(body.blocks) == 1 and callee.returns()
    if not is_straight and not call.block.region.may_have_several_blocks:
        raise Decline(f"the callee needs several blocks, and '{host.name}' holds one")
    if (why_not := why_not_inlinable_into.of(type(host))) and (
        why := why_not(host, call, body.entry)
    ):
        raise Decline(why)
    if _depth_of(call) + _height_of(callee) > MAX_NESTING // 2:
        raise Decline("regions would nest too deeply")


def _check_guests(call: CallLike, ops: list[Operation]) -> None:
    for op in ops:
        if not op.is_registered:
            raise Decline(f"'{op.name}' is unknown, and may depend on the function that it is in")
        if (why_not := why_not_inlinable.of(type(op))) and (why := why_not(op, call)):
            raise Decline(f"'{op.name}' cannot move: {why}")


def _depth_of(op: Operation) -> int:
    return 1 + _depth_of(op.parent) if op.parent else 0


def _height_of(op: Operation) -> int:
    return 1 + max((_height_of(each) for each in children_of(op) if each.regions), default=0)
