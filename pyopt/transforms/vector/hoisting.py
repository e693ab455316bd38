"""Keeps a part of a buffer in a vector while a loop runs."""

from itertools import chain

from pyopt.analysis.aliases import AliasAnalysis
from pyopt.analysis.graphs import reachable
from pyopt.analysis.loops import is_invariant, surely_runs
from pyopt.analysis.ranges import is_at_most
from pyopt.dialects import affine, memref, scf, vector
from pyopt.dialects.vector.elementwise import is_elementwise
from pyopt.ir import DYNAMIC, Operation, Value
from pyopt.ir.interfaces import CallLike, LoopLike, ViewLike
from pyopt.ir.types import AnyMemRefType, MemRefType
from pyopt.rewrite import Rewriter
from pyopt.rewrite.carrying import carry_another
from pyopt.transforms.scf.invariants import move_invariants
from pyopt.transforms.vector.overlaps import have_disjoint_boxes, move_same_elements


def hoist_transfers(root: Operation, rewriter: Rewriter, *, must_run: bool = False) -> None:
    """for { %v = transfer_read %m[0]; transfer_write f(%v), %m[0] }

    -> %r = for iter_args(%v = transfer_read %m[0]) { f(%v) }; transfer_write %r, %m[0]

    A loop that may not run keeps the transfers that may then be out of bounds, or with `must_run`
    all of them.
    """
    aliases = AliasAnalysis(presumes_apart=True)
    while True:
        for op in root.walk_post_order()[:-1]:
            if isinstance(op, LoopLike):
                move_invariants(op, rewriter)
        reads = root.walk(vector.TransferRead)
        if not any(_hoist(read, root, rewriter, aliases, must_run) for read in reads):
            return


def _hoist(
    read: vector.TransferRead,
    root: Operation,
    rewriter: Rewriter,
    aliases: AliasAnalysis,
    must_run: bool,
) -> bool:
    """Says whether the loop has been replaced."""
    loop = read.parent
    if not isinstance(loop, scf.For | affine.For) or not isinstance(read.base.type, MemRefType):
        return False
    if loop is root or not is_invariant(read, loop):
        return False
    runs = surely_runs(loop)
    if not runs and (must_run or not _is_always_valid(read)):
        return False
    others = [op for op in _users_in(loop, read.base, aliases) if op is not read]
    if all(isinstance(op, vector.TransferRead) for op in others):
        rewriter.before(loop).move(read)
        return False
    later = (op for op in others if op.block is read.block and read.is_before(op))
    writes = (op for op in later if isinstance(op, vector.TransferWrite))
    write = next((op for op in writes if move_same_elements(read, op)), None)
    if write is None or _has_views(read.base):
        return False
    others.remove(write)
    if not all(isinstance(op, vector.Transfer) and have_disjoint_boxes(op, write) for op in others):
        return False
    if not runs and not _is_always_valid(write):
        return False
    has_padding = read.mask or (read.has_out_of_bounds_dim and write.has_out_of_bounds_dim)
    if has_padding and not _lanes_stay_apart(read, write):
        return False

    rewriter.before(loop).move(read)
    rewriter.after(loop).move(write)
    wider = carry_another(rewriter, loop, read.result, write.value)
    rewriter.update(write, value=wider.results[-1])
    return True


def _is_always_valid(op: vector.Transfer) -> bool:
    """Whether the transfer stays in its buffer, even if the program would not reach it."""
    lanes = zip(op.permutation_map.dim_positions, op.in_bounds, strict=True)
    checked = {dim for dim, in_bounds in lanes if not in_bounds}
    spans = enumerate(zip(op.indices, op.chunk, op.base_type.shape, strict=True))
    return not op.vector_type.scalable and all(
        is_at_most(0, start)
        and (dim in checked or (size != DYNAMIC and is_at_most(start, size, margin=length)))
        for dim, (start, length, size) in spans
    )


def _lanes_stay_apart(read: vector.TransferRead, write: vector.TransferWrite) -> bool:
    """Whether each lane that is read affects only the same lane of what is written.

    Only then is it harmless that a lane outside the buffer keeps its value between iterations,
    where it would have been read as padding again.
    """

    def uses_in_step(value: Value) -> list[list[Value] | None]:
        return [_same_lanes(user, at) for user, at in value.uses if user is not write]

    values = reachable([read.result], lambda v: chain(*filter(None, uses_in_step(v))))
    return all(None not in uses_in_step(value) for value in values)


def _same_lanes(op: Operation, position: int) -> list[Value] | None:
    """The values into which an operand goes lane by lane. None if it goes anywhere else."""
    value = op.operands[position]
    if isinstance(op, vector.Contract | vector.OuterProduct | vector.MultiReduction):
        return [op.result] if value is op.acc and op.operands.count(value) == 1 else None
    if isinstance(op, vector.Yield) and op.parent:
        return [op.parent.results[position]]
    if isinstance(loop := op.parent if op.is_terminator else op, scf.For | affine.For):
        carried = [each for each in loop.carried() if value in (each.init, each.yielded)]
        return [v for each in carried for v in (each.argument, each.result) if v]
    return list(op.results) if is_elementwise(op) and not op.may_trap() else None


def _users_in(loop: Operation, buffer: Value, aliases: AliasAnalysis) -> list[Operation]:
    """The ops that may touch the buffer's memory, under any name."""

    def reaches(op: Operation) -> bool:
        if not op.own_effects():
            return False
        buffers = (each for each in op.operands if isinstance(each.type, AnyMemRefType))
        return isinstance(op, CallLike) or any(aliases.may_alias(each, buffer) for each in buffers)

    return [op for op in loop.walk()[1:] if reaches(op)]


def _has_views(buffer: Value) -> bool:
    """Upstream leaves a view alone, and a buffer that has one. An alignment is no view."""
    if isinstance(aligned := buffer.owner, memref.AssumeAlignment):
        source = aligned.view_source
        return not source.has_one_use or isinstance(source.owner, ViewLike)
    return any(isinstance(op, ViewLike) for op in (buffer.owner, *buffer.users))
