"""A clone is needed only where both it and its source live on."""

from pyopt.dialects import memref
from pyopt.dialects.bufferization import Clone
from pyopt.dialects.shaped import cast_to, ranked_source
from pyopt.ir import Effect, Operation, Value
from pyopt.ir.interfaces import ViewLike
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Revised, Rewriter, fold

patterns = PatternSet()


@fold
def clone_through_cast(op: Clone) -> Folded:
    source = ranked_source(op.source)
    return source and Revised(source=source)


@patterns.add
def erase_unused_clone(op: Clone, rewriter: Rewriter) -> None:
    """clone %m -> nothing"""
    if op.is_used:
        raise Decline("the clone is used")
    rewriter.erase(op)


@patterns.add
def move_instead_of_clone(op: Clone, rewriter: Rewriter) -> Replacement:
    """%c = clone %m; dealloc %m; use(%c) -> use(%m), and the same if it is %c that is freed"""
    source, type = op.source, op.result.type
    if source.type is not type and not memref.Cast.can_convert(source.type, type):
        raise Decline("the source cannot be cast to the clone's type")
    base = source
    while view := base.defined_by(ViewLike):
        base = view.view_source
    frees = [_frees_of(op.result), _frees_of(base)]
    if any(len(each) > 1 for each in frees):
        raise Decline("a buffer is freed in several places")
    nearby = [free for each in frees for free in each if free.block is op.block]
    if len(nearby) != 1:
        raise Decline("not just one of the two buffers is freed in this block")
    later = op.next
    while later is not nearby[0]:
        if later is None or later.own_effects() & Effect.FREE:
            raise Decline("something else may be freed first")
        later = later.next
    rewriter.erase(nearby[0])
    return cast_to(rewriter, source, type)


def _frees_of(buffer: Value) -> list[Operation]:
    return [user for user in buffer.users if isinstance(user, memref.Dealloc)]
