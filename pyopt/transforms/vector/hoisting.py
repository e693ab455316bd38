"""Keeps a part of a buffer in a vector while a loop runs."""

from pyopt.analysis.aliases import may_alias
from pyopt.dialects import affine, memref, scf, vector
from pyopt.dialects.vector.subsets import box_of
from pyopt.ir import Operation, Value
from pyopt.ir.interfaces import CallLike, LoopLike, ViewLike
from pyopt.ir.types import AnyMemRefType, MemRefType
from pyopt.rewrite import Rewriter
from pyopt.rewrite.carrying import carry_another
from pyopt.transforms.scf.invariants import is_invariant, move_invariants, surely_runs
from pyopt.transforms.scf.subsets import are_disjoint


def hoist_transfers(root: Operation, rewriter: Rewriter, *, must_run: bool = False) -> None:
    """for { %v = transfer_read %m[0]; transfer_write f(%v), %m[0] }

    -> %r = for iter_args(%v = transfer_read %m[0]) { f(%v) }; transfer_write %r, %m[0]

    The caller promises that the function's buffers do not overlap, and, unless `must_run` asks for
    a proof that a loop runs, that its transfers are in bounds even if it does not.
    """
    while True:
        for op in root.walk_post_order()[:-1]:
            if isinstance(op, LoopLike):
                move_invariants(op, rewriter)
        reads = root.walk(vector.TransferRead)
        if not any(_hoist(read, root, rewriter, must_run) for read in reads):
            return


def _hoist(read: vector.TransferRead, root: Operation, rewriter: Rewriter, must_run: bool) -> bool:
    """Says whether the loop has been replaced."""
    loop = read.parent
    if not isinstance(loop, scf.For | affine.For) or not isinstance(read.base.type, MemRefType):
        return False
    if loop is root or not is_invariant(read, loop) or (must_run and not surely_runs(loop)):
        return False
    others = [op for op in _users_in(loop, read.base) if op is not read]
    if all(isinstance(op, vector.TransferRead) for op in others):
        rewriter.before(loop).move(read)
        return False
    write = next((op for op in others if _writes_back(op, read)), None)
    if not isinstance(write, vector.TransferWrite) or _has_views(read.base):
        return False
    if not all(op is write or _stays_clear(op, write) for op in others):
        return False

    rewriter.before(loop).move(read)
    rewriter.after(loop).move(write)
    wider = carry_another(rewriter, loop, read.result, write.value)
    rewriter.update(write, value=wider.results[-1])
    return True


def _users_in(loop: Operation, buffer: Value) -> list[Operation]:
    """The ops that may touch the buffer's memory, under any name."""

    def reaches(op: Operation) -> bool:
        named = [each for each in op.operands if isinstance(each.type, AnyMemRefType)]
        if not op.own_effects() or not named:
            return bool(op.own_effects()) and isinstance(op, CallLike)
        return any(may_alias(each, buffer, distinct_parameters=True) for each in named)

    return [op for op in loop.walk()[1:] if reaches(op)]


def _writes_back(op: Operation, read: vector.TransferRead) -> bool:
    if not isinstance(op, vector.TransferWrite) or op.block is not read.block:
        return False
    first, second = (
        (each.base, each.indices, each.vector_type, each.permutation_map, each.mask)
        for each in (read, op)
    )
    return first == second and read.is_before(op)


def _has_views(buffer: Value) -> bool:
    """Upstream leaves a view alone, and a buffer that has one. An alignment is no view."""
    if isinstance(aligned := buffer.owner, memref.AssumeAlignment):
        return not aligned.view_source.has_one_use or isinstance(
            aligned.view_source.owner, ViewLike
        )
    return any(isinstance(op, ViewLike) for op in (buffer.owner, *buffer.users))


def _stays_clear(op: Operation, write: vector.TransferWrite) -> bool:
    if not isinstance(op, vector.Transfer) or op.base is not write.base:
        return False
    boxes = box_of(op), box_of(write)
    return bool(boxes[0] and boxes[1] and are_disjoint(boxes[0], boxes[1]))
