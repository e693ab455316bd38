"""Buffers that only take values from one loop nest to another."""

import math

from pyopt.analysis.effects import is_only_accessed
from pyopt.dialects import affine, memref
from pyopt.dialects.affine import AffineValueMap
from pyopt.dialects.affine.counters import simplest
from pyopt.ir import Operation, Value
from pyopt.ir.affine import Constant
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.blocks import ancestors_of
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import MemRefType, i64
from pyopt.rewrite import Decline, NoMatch, Rewriter, pattern
from pyopt.transforms.affine.tile_sizes import bytes_of


def is_temporary(buffer: Value, source: Operation, target: Operation) -> bool:
    """Whether nothing but the target can read what the source writes to it."""
    assert source.block
    allocation = buffer.defined_by(memref.Allocation)
    if allocation and source.contains(allocation):
        return True
    if not allocation or allocation.block is not source.block:
        return False
    for user in buffer.users:
        if isinstance(user, memref.Dim | memref.Dealloc):
            continue
        outer = source.block.ancestor_of(user)
        if outer is None or not is_only_accessed(buffer, user):
            return False
        if outer is not target and source.is_before(outer) and not isinstance(user, affine.Write):
            return False
    return True


@pattern
def shrink_temporary(
    op: memref.Allocation, rewriter: Rewriter, fast_space: int, fast_bytes: int
) -> None:
    """%t = alloc : memref<8xf32>; for %i {store %t[%i]; load %t[%i]}
    -> %t = alloc : memref<1xf32>; for %i {store %t[0]; load %t[0]}
    """
    type, users = memref.memref_type(op.result), op.result.users
    accesses = [user for user in users if isinstance(user, affine.Load | affine.Store)]
    frees = [user for user in users if isinstance(user, memref.Dealloc)]
    if not accesses or len(accesses) + len(frees) < len(users) or set(type.shape) <= {1}:
        raise NoMatch("the buffer has other uses than loads and stores, or just one element")
    places = {simplest(each.subscripts).canonical() for each in accesses}
    stores = (each for each in accesses if isinstance(each, affine.Store))
    if len(places) > 1 or not any(_precedes_all(store, accesses) for store in stores):
        raise Decline("an iteration may read an element that it has not written")
    if any(each.enclosing(LoopLike) is None or _is_in_parallel(each, op) for each in accesses):
        raise NoMatch("the accesses are not in sequential loops")
    space = type.memory_space
    if fast_space and (bytes_of(type.element) or math.inf) <= fast_bytes:
        space = IntegerAttr.of(fast_space, i64)
    small = MemRefType((1,) * type.rank, type.element, None, space)
    buffer = rewriter.emit(op.with_fields(dynamic_sizes=[], symbols=[], result=small))
    for each in accesses:
        rewriter.update(each, subscripts=AffineValueMap((Constant(0),) * type.rank))
    rewriter.replace_uses(op.result, buffer)
    rewriter.erase(op)


def _precedes_all(store: affine.Store, accesses: list[affine.Load | affine.Store]) -> bool:
    """Whether each of the others runs after it, in the same run of its block."""
    assert store.block
    outer = (store.block.ancestor_of(access) for access in accesses)
    return all(op is not None and not op.is_before(store) for op in outer)


def _is_in_parallel(access: Operation, allocation: Operation) -> bool:
    """Whether iterations that may run at once share the buffer."""
    loops = (op for op in ancestors_of(access) if isinstance(op, LoopLike))
    return any(loop.is_parallel and not loop.contains(allocation) for loop in loops)
