"""Gives a block's temporaries one allocation, in which they share memory by their lifetimes."""

from bisect import insort
from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import func, memref, vector
from pyopt.ir import Block, Operation, Value
from pyopt.ir.elements import element_bytes
from pyopt.ir.types import MemRefType, NumberType, i8
from pyopt.rewrite import NoMatch, Rewriter, housekeeping, pattern

_ALIGNMENT = 64
_ACCESSES = (
    memref.Load | memref.Store | memref.Prefetch | vector.Load | vector.Store | vector.MaskedLoad
    | vector.MaskedStore | vector.Gather | vector.Scatter
)  # fmt: skip


class Temporary(NamedTuple):
    """Positions count the ops of the block."""

    op: memref.Alloc
    size: int
    first: int
    last: int


@housekeeping
@pattern
def share_one_allocation(op: Operation, rewriter: Rewriter, kernels: set[str]) -> None:
    """%a = alloc; %b = alloc -> %arena = alloc; %a = view %arena[0]; %b = view %arena[64]"""
    blocks = [block for region in op.regions for block in region.blocks]
    found = [listed for block in blocks if len(listed := _temporaries(block, kernels)) > 1]
    if not found:
        raise NoMatch("no block of it has several temporaries of static size")
    for temporaries in found:
        offsets = place(temporaries)
        size = max(offset + each.size for offset, each in zip(offsets, temporaries, strict=True))
        arena = memref.Alloc.build(alignment=_ALIGNMENT, result=MemRefType((size,), i8))
        earliest = min((each.op for each in temporaries), key=lambda alloc: alloc.order)
        rewriter.at(earliest, rewriter.listener).insert(arena)
        for offset, each in zip(offsets, temporaries, strict=True):
            at = rewriter.at(each.op, rewriter.listener)
            view = memref.View.build(
                source=arena.result, byte_shift=at.constant(offset), result=each.op.result.type
            )
            at.replace(each.op, view)


def place(temporaries: Sequence[Temporary]) -> list[int]:
    """Each takes the lowest gap that is free all its life, which is likely to be in the cache."""
    live: list[tuple[int, int, int]] = []  # offset, end and last use
    offsets = []
    for each in temporaries:
        live = [other for other in live if other[2] >= each.first]
        offset = 0
        for start, end, _ in live:
            if offset + each.size <= start:
                break
            offset = end
        insort(live, (offset, offset + each.size, each.last))
        offsets.append(offset)
    return offsets


def _temporaries(block: Block, kernels: set[str]) -> list[Temporary]:
    """In the order of their first use. Nothing may keep such a buffer, view it or free it."""

    def only_accesses(user: Operation, buffer: Value) -> bool:
        if isinstance(user, func.Call):
            return user.callee in kernels
        return isinstance(user, _ACCESSES) and not (
            isinstance(user, memref.Store) and user.value is buffer
        )

    block.renumber()
    found = []
    for op in block:
        type = op.result.type if isinstance(op, memref.Alloc) else None
        if (
            not isinstance(op, memref.Alloc)
            or not isinstance(type, MemRefType)
            or not type.is_static
        ):
            continue
        is_plain = type is MemRefType(type.shape, type.element) and isinstance(
            type.element, NumberType
        )
        users = [block.ancestor_of(user) for user in op.result.users]
        if (
            is_plain
            and (op.alignment or 1) <= _ALIGNMENT
            and users
            and None not in users
            and all(only_accesses(user, op.result) for user in op.result.users)
        ):
            uses = [int(user.order) for user in users if user]
            size = -(-type.size * element_bytes(type.element) // _ALIGNMENT) * _ALIGNMENT
            found.append(Temporary(op, size, min(uses), max(uses)))
    return sorted(found, key=lambda each: each.first)
