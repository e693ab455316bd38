"""Transfers of many rows become a transfer for each row, and strided rows one for each element."""

import math
from functools import partial

from pyopt.analysis.ranges import upper_bound
from pyopt.conversions.vector.transfer_parts import IterArgs, PartialTransfer, Subvector, loop
from pyopt.dialects import memref, vector
from pyopt.dialects.memref.layout import has_unit_last_stride, memref_type
from pyopt.dialects.vector.builders import broadcast, extract, insert
from pyopt.dialects.vector.common import select_dims
from pyopt.dialects.vector.guards import require_fixed, require_unmasked
from pyopt.ir import Operation, Value
from pyopt.ir.data_layout import bit_width
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import MemRefType, TensorType, VectorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter, pattern

_MOST_STACK_BITS = 8 * 64 * 1024


@pattern
def unroll_transfer(
    op: vector.Transfer, rewriter: Rewriter, *, rank: int, on_tensors: bool
) -> IterArgs:
    """%r = vector.transfer_read %m[%i, %j], %padding : vector<2x4xf32>
    ->
    %r = vector.broadcast %padding
    %r[k] = vector.transfer_read %m[%i + k, %j], %padding, for each k that is in bounds
    """
    _require_many_rows(op, rank, on_tensors)
    whole = PartialTransfer.whole(rewriter, op, rank)
    return _unrolled(rewriter, whole, _start(rewriter, whole), rank)


def _unrolled(builder: Builder, part: PartialTransfer, carried: IterArgs, rank: int) -> IterArgs:
    if part.type.rank > rank:

        def move_row(index: int, before: IterArgs, inner: Builder) -> IterArgs:
            return _unrolled(inner, part.row(inner, index), before, rank)

        for i in range(part.type.shape[0]):
            carried = part.guarded(builder, i, carried, partial(move_row, i, carried))
        return carried
    if isinstance(part.op, vector.TransferWrite):
        row = extract(builder, part.op.value, *part.position)
        return part.write(builder, broadcast(builder, row, part.type), carried)
    [row] = part.transfer(builder, result=part.type)
    return [insert(builder, extract(builder, row), carried[0], *part.position)]


@pattern
def loop_over_rows(
    op: vector.Transfer, rewriter: Rewriter, *, rank: int, on_tensors: bool
) -> IterArgs:
    """%r = vector.transfer_read %m[%i, %j], %padding : vector<2x4xf32>
    ->
    %rows = memref.alloca() : memref<2xvector<4xf32>>
    scf.for %k { %rows[%k] = vector.transfer_read %m[%i + %k, %j], %padding, if in bounds }
    %r = memref.load %rows

    The rows pass through memory because a machine cannot index its registers.
    """
    _require_many_rows(op, rank, on_tensors)
    scope = _stack_scope(op)
    whole = PartialTransfer.whole(rewriter, op, rank)
    if scope is None:
        return _unrolled(rewriter, whole, _start(rewriter, whole), rank)
    entry = rewriter.at_start(scope.regions[0].entry)
    rows = _buffer_for(entry, op.vector)
    if whole.mask:
        lanes = _buffer_for(entry, whole.mask.whole)
        lanes.store(rewriter, whole.mask.whole)
        whole = _with_mask_loaded(rewriter, whole._replace(mask=lanes))
    if isinstance(op, vector.TransferWrite):
        rows.store(rewriter, op.value)
        return _looped(rewriter, whole, rows, whole.written_tensors, rank)
    _looped(rewriter, whole, rows, [], rank)
    return [rows.fetch(rewriter)]


def _stack_scope(op: vector.Transfer) -> Operation | None:
    """Where the transfer's buffers go. None if there is no place: threads cannot share one.

    The body of a loop counts as an allocation scope, but once it is lowered nothing frees what an
    iteration has allocated. So buffers stay there only if all iterations together take little.
    """
    scopes: list[Operation] = []
    bits, is_parallel = float(op.vector_type.size * bit_width(op.vector_type.element)), False
    outer: Operation = op
    while outer.parent:
        outer = outer.parent
        if scopes and any(region.blocks[1:] for region in outer.regions):
            bits = math.inf  # branches may form a loop
        if outer.is_allocation_scope:
            scopes.append(outer)
        if isinstance(outer, LoopLike):
            if outer.is_parallel and not scopes:
                return None
            bits *= _most_iterations(outer) if scopes else 1
            is_parallel |= outer.is_parallel
        elif outer.is_allocation_scope:
            if bits <= _MOST_STACK_BITS or len(scopes) == 1:
                return scopes[0]
            return None if is_parallel else outer
    return None


def _most_iterations(loop: LoopLike) -> float:
    total = 1.0 if loop.counters() else math.inf
    for _, lower, upper, step in loop.counters():
        first = None if lower is None else constant_int(lower)
        end = None if upper is None else upper_bound(upper)
        if first is None or end is None:
            return math.inf
        total *= max(math.ceil((end - first) / (constant_int(step) or 1)), 1)
    return total


def _looped(
    builder: Builder, part: PartialTransfer, rows: Subvector, carried: IterArgs, rank: int
) -> IterArgs:
    op = part.op
    if part.type.rank == rank:
        if isinstance(op, vector.TransferWrite):
            return part.write(builder, rows.fetch(builder), carried)
        rows.store(builder, *part.transfer(builder, result=part.type))
        return []

    part, rows = _with_mask_loaded(builder, part), _unpacked(builder, rows)
    if part.mask and part.mask_has_rows:
        part = part._replace(mask=_unpacked(builder, part.mask))

    def body(builder: Builder, index: Value, carried: IterArgs) -> IterArgs:
        def move(inner: Builder) -> IterArgs:
            return _looped(inner, part.row(inner, index), rows.at(index), carried, rank)

        def pad(inner: Builder) -> IterArgs:
            if isinstance(op, vector.TransferRead):
                row_type = rows.whole.ranked_type.element
                rows.at(index).store(inner, broadcast(inner, op.padding, row_type))
            return carried

        return part.guarded(builder, index, carried, move, pad)

    return loop(builder, part.type.shape[0], carried, body)


def _buffer_for(builder: Builder, value: Value) -> Subvector:
    return Subvector(builder.emit(memref.Alloca.build(result=MemRefType((), value.type))))


def _unpacked(builder: Builder, piece: Subvector) -> Subvector:
    """The same piece of the same buffer, whose elements are now its rows."""
    buffer = memref_type(piece.whole)
    element = buffer.element
    assert isinstance(element, VectorType)
    row = select_dims(element, range(1, element.rank))
    type = MemRefType((*buffer.shape, element.shape[0]), row)
    return piece._replace(whole=builder.emit(vector.TypeCast.create(piece.whole, type)))


def _with_mask_loaded(builder: Builder, part: PartialTransfer) -> PartialTransfer:
    """A mask that has just a bit for each row is loaded before the loop over those."""
    if part.mask is None or part.mask_has_rows or part.base_dim is None:
        return part
    return part._replace(mask=Subvector(part.mask.fetch(builder)))


@pattern
def loop_over_elements(op: vector.Transfer, rewriter: Rewriter) -> IterArgs:
    """%r = vector.transfer_read %m[%i, %j], %padding {permutation_map = (d0, d1) -> (d0)}
    ->
    %r = vector.broadcast %padding
    scf.for %k { %r[%k] = memref.load %m[%i + %k, %j], if in bounds }
    """
    require_unmasked(op)
    if op.vector_type.rank != 1 or not isinstance(base := op.base.type, MemRefType):
        raise Decline("it does not move a single row of a memref")
    if op.is_minor_identity and has_unit_last_stride(base):
        raise Decline("the row is contiguous")
    _require_same_element(op)
    require_fixed(op.vector_type)

    whole = PartialTransfer.whole(rewriter, op, 0)

    def body(builder: Builder, index: Value, carried: IterArgs) -> IterArgs:
        indices = whole.row(builder, index).indices

        def move(inner: Builder) -> IterArgs:
            if isinstance(op, vector.TransferWrite):
                element = extract(inner, op.value, index)
                return inner.insert(memref.Store.create(element, op.base, indices)).results
            element = inner.emit(memref.Load.create(op.base, indices))
            return [insert(inner, element, carried[0], index)]

        return whole.guarded(builder, index, carried, move)

    return loop(rewriter, op.vector_type.size, _start(rewriter, whole), body)


def _start(builder: Builder, whole: PartialTransfer) -> IterArgs:
    if isinstance(op := whole.op, vector.TransferRead):
        return [broadcast(builder, op.padding, op.vector_type)]
    return whole.written_tensors


def _require_many_rows(op: vector.Transfer, rank: int, on_tensors: bool) -> None:
    require_unmasked(op)
    if op.vector_type.rank <= rank:
        raise Decline(f"the vector has no more than {rank} dimensions")
    if isinstance(op.base.type, TensorType) and not on_tensors:
        raise Decline("the base is a tensor")
    _require_same_element(op)
    require_fixed(op.vector_type, op.vector_type.rank - rank)


def _require_same_element(op: vector.Transfer) -> None:
    if op.base_type.element is not op.vector_type.element:
        raise Decline("the base has another type of element")
