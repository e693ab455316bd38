"""Allocations, and the scopes that bound those on the stack."""

from pyopt.dialects.memref import Alloca, AllocaScope, Allocation, Dealloc, Realloc, Store
from pyopt.dialects.memref.canonicalize.casts import cast_back, with_constant_sizes
from pyopt.ir import Effect, Operation, Value
from pyopt.ir.blocks import children_of
from pyopt.ir.interfaces import LoopLike
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter

patterns = PatternSet()


@patterns.add
def allocate_constant_sizes(op: Allocation, rewriter: Rewriter) -> Replacement:
    """alloc(%c4) : memref<?xf32> -> cast (alloc() : memref<4xf32>)"""
    shape, sizes = with_constant_sizes(op.result, op.dynamic_sizes)
    new = op.build(alignment=op.alignment, dynamic_sizes=sizes, symbols=op.symbols, result=shape)
    return cast_back(rewriter, new, op)


@patterns.add
def erase_unread_buffer(op: Allocation | Realloc, rewriter: Rewriter) -> None:
    """%m = alloc(); store %x, %m[%i]; dealloc %m -> nothing"""
    if not all(_only_writes(user, op.result) for user, _ in op.result.use_set):
        raise Decline("the buffer may be read")
    for user in op.result.users:
        rewriter.erase(user)
    rewriter.erase(op)


def _only_writes(user: Operation, buffer: Value) -> bool:
    return isinstance(user, Dealloc) or (isinstance(user, Store) and user.value is not buffer)


@patterns.add
def inline_alloca_scope(op: AllocaScope, rewriter: Rewriter) -> None:
    """alloca_scope { body } -> body, unless that lengthens a stack buffer's life."""
    ends_with_its_parent = op.parent and _frees_stack(op.parent) and _comes_last(op)
    if not ends_with_its_parent and _may_grow_stack(op):
        raise Decline("the scope may hold stack allocations")
    terminator = op.region.entry.terminator
    rewriter.inline(op.region.entry)
    rewriter.replace(op, terminator.operands)
    rewriter.erase(terminator)


def _frees_stack(op: Operation) -> bool:
    """A loop is an allocation scope too, but its lowering to branches gives nothing back."""
    return op.is_allocation_scope and not isinstance(op, LoopLike)


def _may_grow_stack(parent: Operation) -> bool:
    """Whether an op inside may allocate on the stack, outside any scope of its own."""
    return any(
        isinstance(op, Alloca)
        or (op.own_effects() is Effect.UNKNOWN and not op.has_recursive_effects)
        or (not _frees_stack(op) and _may_grow_stack(op))
        for op in children_of(parent)
    )


def _comes_last(op: Operation) -> bool:
    """Whether nothing but a terminator follows in its region."""
    block, following = op.block, op.next
    if not (block and block.region and following and following is block.last):
        return False
    return len(block.region.blocks) == 1 and (
        following.is_terminator or not following.is_registered
    )


@patterns.add
def hoist_allocas(op: AllocaScope, rewriter: Rewriter) -> None:
    """if { alloca_scope { alloca() } } -> alloca(); if { alloca_scope { } }

    This does not lengthen the buffer's life, since the enclosing scope ends right afterwards.
    """
    outermost: Operation = op
    while (parent := outermost.parent) and not parent.is_allocation_scope:
        if not _comes_last(outermost) or parent.is_isolated:
            raise Decline("more happens between the end of this scope and that of the next")
        outermost = parent
    if outermost is op or not _comes_last(outermost):
        raise Decline("the scope is not at the end of an op at the end of another scope")
    if not (parent and _frees_stack(parent)):
        raise Decline("each iteration of the loop around it would take more of the stack")
    [region] = (region for region in outermost.regions if region.contains(op.block))
    movable = [
        alloca
        for alloca in op.walk(Alloca)
        if not any(region.contains(operand.block) for operand in alloca.operands)
    ]
    if not movable:
        raise Decline("every stack allocation depends on a value that is defined inside")
    for alloca in movable:
        rewriter.replace(alloca, rewriter.before(outermost).clone(alloca))
