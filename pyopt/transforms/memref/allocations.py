"""Removes the buffers that nothing reads, and takes short-lived ones off the heap."""

from pyopt.analysis.graphs import reachable
from pyopt.analysis.stack import StackPlaces
from pyopt.dialects import memref
from pyopt.ir import Effect, Operation
from pyopt.ir.data_layout import footprint
from pyopt.rewrite import Decline, Pattern, Replacement, Rewriter, pattern

_View = memref.SubView | memref.ExpandShape | memref.CollapseShape


@pattern
def erase_unread_buffer(op: memref.Allocation, rewriter: Rewriter) -> None:
    """%m = alloc; store %x, (subview %m); dealloc %m -> nothing"""

    def users(maker: Operation) -> list[Operation]:
        return maker.result.users if maker is op or isinstance(maker, _View) else []

    dependents = list(reachable(list[Operation]([op]), users))
    buffers = {each.result for each in dependents if each is op or isinstance(each, _View)}
    for user in dependents:
        if user is op or isinstance(user, _View):
            continue
        accesses = user.accesses()
        is_write = all(each in buffers and not effect & Effect.READ for effect, each in accesses)
        if not (accesses and is_write) or user.results or user.regions or user.is_terminator:
            raise Decline(f"'{user.name}' does more than write to it")
    for each in reversed(dependents):
        rewriter.discard(each)


def to_allocas(size_limit: int | None) -> list[Pattern]:
    return [move_to_stack.configured(stack=StackPlaces(), size_limit=size_limit)]


@pattern
def move_to_stack(
    op: memref.Alloc, rewriter: Rewriter, stack: StackPlaces, size_limit: int | None
) -> Replacement:
    """%m = alloc; use(%m); dealloc %m -> %m = alloca; use(%m)"""
    type = op.result.ranked_type
    if op.operands:
        raise Decline("its size or its layout is not static")
    if size_limit and type.size * footprint(type.element).size >= size_limit:
        raise Decline(f"it takes {size_limit} bytes or more")
    frees = (user for user in op.result.users if isinstance(user, memref.Dealloc))
    if not (free := next((each for each in frees if each.block is op.block), None)):
        raise Decline("its own block does not free it")
    if not (place := stack.outside_loops(op)):
        raise Decline("each iteration of a loop would take more of the stack")
    rewriter.erase(free)
    return rewriter.before(place).emit(memref.Alloca.build(result=type, alignment=op.alignment))
