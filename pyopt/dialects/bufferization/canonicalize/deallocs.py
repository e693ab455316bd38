"""Shorter lists for `bufferization.dealloc`, as far as that takes no analysis of aliases."""

from collections.abc import Sequence

from pyopt.dialects import arith, memref
from pyopt.dialects.bufferization import Dealloc
from pyopt.ir import Effect, Value
from pyopt.ir.types import i1
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter

patterns = PatternSet()


@patterns.add
def merge_repeated_memrefs(op: Dealloc, rewriter: Rewriter) -> None:
    """dealloc (%m, %m) if (%a, %b) -> dealloc (%m) if (%a or %b)"""
    if len(set(op.memrefs)) == len(op.memrefs):
        raise Decline("no memref is listed twice")
    merged: dict[Value, Value] = {}
    for buffer, condition in op.duties:
        if merged.setdefault(buffer, condition) is not condition:
            merged[buffer] = rewriter.emit(arith.OrI.create(merged[buffer], condition))
    rewriter.update(op, duties=list(merged.items()))


@patterns.add
def merge_repeated_retained(op: Dealloc, rewriter: Rewriter) -> Replacement:
    """dealloc retain (%m, %m) -> dealloc retain (%m)"""
    if len(distinct := list(dict.fromkeys(op.retained))) == len(op.retained):
        raise Decline("no memref is retained twice")
    shorter = rewriter.insert(Dealloc.create(op.duties, distinct))
    owned = dict(zip(distinct, shorter.owned, strict=True))
    return [owned[buffer] for buffer in op.retained]


@patterns.add
def erase_empty_dealloc(op: Dealloc, rewriter: Rewriter) -> Replacement:
    """dealloc retain (%m) -> false"""
    if op.memrefs:
        raise Decline("there is something to free")
    return [rewriter.emit(arith.Constant.of(0, i1))] * len(op.results)


@patterns.add
def drop_unowned_memrefs(op: Dealloc, rewriter: Rewriter) -> None:
    """dealloc (%a, %b) if (%c, false) -> dealloc (%a) if (%c)"""
    duties = [(buffer, owned) for buffer, owned in op.duties if constant_int(owned) != 0]
    _revise(op, rewriter, duties, "no condition is false")


@patterns.add
def free_allocations_directly(op: Dealloc, rewriter: Rewriter) -> None:
    """dealloc (base of alloc()) -> dealloc (alloc())"""
    duties = [(_allocation_behind(buffer), condition) for buffer, condition in op.duties]
    _revise(op, rewriter, duties, "no memref is the base of an allocation")


@patterns.add
def drop_unused_allocations(op: Dealloc, rewriter: Rewriter) -> None:
    """dealloc (alloc()) -> dealloc (), if that is the only use"""
    unused = dict.fromkeys(
        buffer
        for buffer in op.memrefs
        if buffer.has_one_use and buffer.owner and buffer.owner.own_effects() is Effect.ALLOCATE
    )
    duties = [(buffer, condition) for buffer, condition in op.duties if buffer not in unused]
    _revise(op, rewriter, duties, "every memref has another use")
    for buffer in unused:
        if buffer.owner and not buffer.owner.is_used:
            rewriter.erase(buffer.owner)


def _allocation_behind(buffer: Value) -> Value:
    if (metadata := buffer.defined_by(memref.ExtractStridedMetadata)) and metadata.source.owner:
        accesses = metadata.source.owner.accesses()
        if any(on is metadata.source and effect & Effect.ALLOCATE for effect, on in accesses):
            return metadata.source
    return buffer


def _revise(
    op: Dealloc, rewriter: Rewriter, duties: Sequence[tuple[Value, Value]], otherwise: str
) -> None:
    if duties == op.duties:
        raise Decline(otherwise)
    rewriter.update(op, duties=duties)
