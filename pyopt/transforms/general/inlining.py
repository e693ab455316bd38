"""Replaces one call with the body that it calls."""

from collections.abc import Sequence

from pyopt.analysis.stack import StackPlaces
from pyopt.dialects import cf, memref
from pyopt.ir import Block, Operation, Region, Type, Value
from pyopt.ir.blocks import ancestors_of, children_of
from pyopt.ir.interfaces import CallableLike, CallLike, Edge
from pyopt.ir.interfaces.calls import (
    adapt_inlined_op,
    materialize_call_conversion,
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
    _check_call_site(call, callee, region)
    _check_inlined_ops(call, callee.walk())
    _check_types(call, call.call_arguments, region.entry.argument_types)
    for end in callee.returns():
        _check_types(call, end.operands, call.result_types)
    before_loop = _place_for_allocas(call, callee)

    returning = {end.block for end in callee.returns()}
    returns = [block in returning for block in region.blocks]
    blocks = (region.take_blocks() if move else region.clone()).blocks
    ends = [block.terminator for block, is_end in zip(blocks, returns, strict=True) if is_end]
    inlined = [inner for block in blocks for op in block for inner in op.walk()]
    site = call.location.resolve()
    for op in inlined:
        op.location = CallSiteLocation(op.location.resolve(), site)

    if before_loop:
        for alloca in _allocas_in(inlined):
            rewriter.before(before_loop).move(alloca)
    arguments = _cast(call, rewriter.before(call), call.call_arguments, blocks[0].argument_types)
    for end in ends:
        end.set_operands(_cast(call, rewriter.before(end), end.operands, call.result_types))

    if returns == [True]:
        rewriter.before(call).inline(blocks[0], arguments)
        rewriter.replace(call, ends[0].operands)
        rewriter.erase(ends[0])
    else:
        _splice(call, arguments, blocks, ends, rewriter)
    for op in inlined:
        if adapt := adapt_inlined_op.of(type(op)):
            adapt(op)
    return inlined


def _splice(
    call: CallLike,
    arguments: list[Value],
    blocks: list[Block],
    ends: list[Operation],
    rewriter: Rewriter,
) -> None:
    """The returns become branches to the ops after the call."""
    rest = rewriter.split_after(call, blocks[1:], call.result_types)
    rewriter.before(call).inline(blocks[0], arguments)
    for end in ends:
        branch = return_as_branch.of(type(end)) or _plain_branch
        rewriter.replace(end, branch(end, rest))
    rewriter.replace(call, rest.arguments)


def _plain_branch(end: Operation, rest: Block) -> Operation:
    return cf.Branch.create(Edge(rest, end.operands))


def _cast(
    call: CallLike, rewriter: Rewriter, values: Sequence[Value], types: Sequence[Type]
) -> list[Value]:
    pairs = zip(values, types, strict=True)
    return [v if v.type is t else rewriter.emit(_conversion(call, v, t)) for v, t in pairs]


def _conversion(call: CallLike, value: Value, type: Type) -> Operation:
    materialize = materialize_call_conversion.of(call.__class__)
    if not materialize or not (cast := materialize(call, value, type)):
        raise Decline(f"'{call.name}' has no cast from '{value.type}' to '{type}'")
    return cast


def _check_types(call: CallLike, values: Sequence[Value], types: Sequence[Type]) -> None:
    if len(values) != len(types):
        raise Decline("the call and the callee differ in their numbers of arguments or results")
    for value, type in zip(values, types, strict=True):
        if value.type is not type:
            _conversion(call, Value(value.type), type)  # on a stand-in, to leave no use behind


def _allocas_in(ops: Sequence[Operation]) -> list[memref.Alloca]:
    """The stack buffers that live until the function returns."""
    allocas = (op for op in ops if isinstance(op, memref.Alloca))
    return [op for op in allocas if not op.enclosing(memref.AllocaScope)]


def _place_for_allocas(call: CallLike, callee: CallableLike) -> Operation | None:
    """Where the callee's stack buffers must go, if the call is in a loop."""
    stack, allocas = StackPlaces(), _allocas_in(callee.walk())
    if not allocas or (place := stack.outside_loops(call)) is call:
        return None
    if place is None or any(op.operands or stack.outside_loops(op) is not op for op in allocas):
        raise Decline("the callee's stack buffers would pile up in the loop around the call")
    return place


def _check_call_site(call: CallLike, callee: CallableLike, body: Region) -> None:
    parent = call.parent
    assert parent and call.block and call.block.region
    if "no_inline" in call.all_attributes or "no_inline" in callee.all_attributes:
        raise Decline("the call or the callee is marked no_inline")
    if call.is_terminator or not parent.is_registered or callee.contains(call):
        raise Decline("the call is a terminator, in an unknown op, or in its own callee")
    is_straight = len(body.blocks) == 1 and callee.returns()
    if not is_straight and not call.block.region.may_have_several_blocks:
        raise Decline(f"the callee needs several blocks, and '{parent.name}' holds one")
    if why := why_not_inlinable_into.ask(parent, call, body.entry):
        raise Decline(why)
    if len(ancestors_of(call)) + _height_of(callee) > MAX_NESTING // 2:
        raise Decline("regions would nest too deeply")


def _check_inlined_ops(call: CallLike, ops: list[Operation]) -> None:
    for op in ops:
        if not op.is_registered:
            raise Decline(f"'{op.name}' is unknown, and may depend on the function that it is in")
        if why := why_not_inlinable.ask(op, call):
            raise Decline(f"'{op.name}' cannot move: {why}")


def _height_of(op: Operation) -> int:
    return 1 + max((_height_of(each) for each in children_of(op) if each.regions), default=0)
