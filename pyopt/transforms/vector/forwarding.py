"""Passes a vector that is written to a buffer straight to its reads, and drops overwritten ones."""

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.dependences.ordering import has_distinct_elements
from pyopt.analysis.effects import MemoryEffect, memory_effects
from pyopt.dialects import vector
from pyopt.ir import Block, Operation
from pyopt.ir.blocks import blocks_of
from pyopt.ir.types import MemRefType
from pyopt.rewrite import Rewriter
from pyopt.transforms.vector.overlaps import have_disjoint_boxes, move_same_elements

_Writes = list[vector.TransferWrite]

_MOST_WRITES = 64  # that are kept in mind, so that the time grows linearly


def forward_transfers(root: Operation, rewriter: Rewriter) -> None:
    """transfer_write %u, %m[0]; f(transfer_read %m[0]); transfer_write %v, %m[0]

    -> f(%u); transfer_write %v, %m[0]
    """
    aliases = AliasAnalysis(presumes_apart=True)

    def untouched(writes: _Writes, effects: list[MemoryEffect]) -> _Writes:
        return [w for w in writes if not any(_may_touch(each, w, aliases) for each in effects)]

    def visit(block: Block, current: _Writes) -> None:
        """`current` are the writes whose vectors the buffers still hold."""
        unread: _Writes = []
        for op in block:
            if (
                isinstance(op, vector.TransferRead)
                and not (op.mask or op.has_out_of_bounds_dim)
                and (write := _write_like(op, current))
            ):
                rewriter.replace(op, write.value)
                continue
            if current:
                current = untouched(current, [each for each in memory_effects(op) if each.is_write])
            for inner in blocks_of(op):
                visit(inner, current if op.has_recursive_effects and not op.is_isolated else [])
            if unread:
                reads = [each for each in memory_effects(op) if not each.is_write]
                unread = untouched(unread, reads)
            if isinstance(op, vector.TransferWrite) and isinstance(op.base.type, MemRefType):
                if overwritten := _write_like(op, unread):
                    unread.remove(overwritten)
                    rewriter.erase(overwritten)
                current, unread = ([*each[-_MOST_WRITES:], op] for each in (current, unread))

    for block in blocks_of(root):
        visit(block, [])


def _write_like(op: vector.Transfer, writes: _Writes) -> vector.TransferWrite | None:
    """The write that moves the same lanes to the same places."""

    if op.masking_op:
        return None
    return next((write for write in writes if move_same_elements(write, op)), None)


def _may_touch(effect: MemoryEffect, write: vector.TransferWrite, aliases: AliasAnalysis) -> bool:
    if isinstance(op := effect.op, vector.Transfer) and op.base is write.base:
        is_plain = all(each.vector_type.element is op.base_type.element for each in (op, write))
        if is_plain and has_distinct_elements(write.base, aliases):
            return not have_disjoint_boxes(op, write)
    return aliases.may_alias(effect.buffer, write.base)
