"""Keeps values in scalars that would otherwise take a turn through memory."""

from pyopt.analysis.effects import is_allocation
from pyopt.dialects import affine
from pyopt.ir import Effect, Operation
from pyopt.rewrite import NoMatch, Replacement, Rewriter, pattern
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.places import AccessIndex, value_of


def replace_by_scalars(root: Operation) -> None:
    memory, loads = AccessIndex(root), {load: load.memref for load in root.walk(affine.Read)}
    for each, kind in (forward_store, affine.Read), (drop_overwritten_store, affine.Write):
        for op in root.walk(kind):
            apply_first([each.configured(memory=memory)], op)
    for buffer in dict.fromkeys(buffer for load, buffer in loads.items() if not load.block):
        if buffer.owner:
            apply_first([drop_unread_buffer], buffer.owner)
    memory = AccessIndex(root)
    for op in root.walk(affine.Read):
        apply_first([reuse_load.configured(memory=memory)], op)


@pattern
def forward_store(load: affine.Read, rewriter: Rewriter, memory: AccessIndex) -> Replacement:
    """store %x, %m[%i]; %y = load %m[%i] -> %y = %x"""
    store = memory.latest_before(load, affine.Write)
    memory.require_untouched(store, load, by_write=True)
    return value_of(store)


@pattern
def reuse_load(load: affine.Read, rewriter: Rewriter, memory: AccessIndex) -> Replacement:
    """%x = load %m[%i]; %y = load %m[%i] -> %y = %x"""
    earlier = memory.latest_before(load, affine.Read)
    memory.require_untouched(earlier, load, by_write=True)
    return earlier.result


@pattern
def drop_overwritten_store(later: affine.Write, rewriter: Rewriter, memory: AccessIndex) -> None:
    """store %x, %m[%i]; store %y, %m[%i] -> store %y, %m[%i]"""
    earlier = memory.latest_before(later, affine.Write)
    if earlier.block is not later.block:
        raise NoMatch("the later store may not run")
    memory.require_untouched(earlier, later, by_write=False)
    rewriter.erase(earlier)


@pattern
def drop_unread_buffer(op: Operation, rewriter: Rewriter) -> None:
    """%m = alloc; store %x, %m[%i]; dealloc %m -> nothing"""
    if len(op.results) != 1 or op.all_effects() != Effect.ALLOCATE or not is_allocation(op.result):
        raise NoMatch("the buffer is not a new one")
    for user in op.result.users:
        is_store = isinstance(user, affine.Write) and user.value is not op.result
        if not is_store and (user.results or user.accesses() != [(Effect.FREE, op.result)]):
            raise NoMatch(f"{user.name} still uses the buffer")
    for each in (*op.result.users, op):
        rewriter.erase(each)
