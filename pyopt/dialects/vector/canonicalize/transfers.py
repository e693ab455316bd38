"""Transfers that stay in bounds, read what was just written, or write what is already there."""

from collections.abc import Iterator

from pyopt.dialects import shaped, tensor, vector
from pyopt.dialects.shaped import ranked_source
from pyopt.dialects.vector import Transfer, TransferRead, TransferWrite
from pyopt.dialects.vector.common import select_dims
from pyopt.dialects.vector.facts import uniform_lanes
from pyopt.ir import DYNAMIC
from pyopt.ir.permutations import inverted
from pyopt.ir.types import TensorType
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import (
    Decline,
    Folded,
    NoMatch,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


_MOST_WRITES = 1000  # how far back a transfer looks along a chain of writes


def _are_disjoint(first: Transfer, second: Transfer) -> bool:
    if first.vector_type is not second.vector_type or first.vector_type.scalable:
        return False
    starts = (map(constant_int, each.indices) for each in (first, second))
    return any(
        a is not None and b is not None and (a + m <= b or b + n <= a)
        for a, b, m, n in zip(*starts, first.chunk, second.chunk, strict=True)
    )


def _earlier_writes(op: Transfer) -> Iterator[TransferWrite]:
    """The writes that made the op's tensor, latest first, as far as one may be to its place."""
    base = op.base
    for count in range(_MOST_WRITES):
        if not (write := base.defined_by(TransferWrite)):
            return
        yield write
        if not _are_disjoint(op, write) or (count == 0 and not _is_place_written(op)):
            return
        base = write.base


def _is_place_written(op: Transfer) -> bool:
    """Any write to the same place uses the same indices, so their uses tell without a search."""
    rarest = min(op.indices, key=lambda index: len(index.use_set))
    return any(
        isinstance(user, TransferWrite)
        and op.has_place_of(user)
        and (user.block is not op.block or user.is_before(op))
        for user, _ in rarest.use_set
    )


@fold
def read_what_was_written(op: TransferRead) -> Folded:
    for write in _earlier_writes(op):
        may_skip_lanes = write.has_out_of_bounds_dim or write.is_masked or op.is_masked
        if op.has_place_of(write) and not may_skip_lanes:
            return write.value
    return None


@fold
def write_what_was_read(op: TransferWrite) -> Folded:
    """write (read %t[%i]), %t[%i] -> %t, and likewise all of %t written over all of another."""
    read = op.value.defined_by(TransferRead)
    if not read or read.base.type is not op.base.type or not op.results:
        return None
    if op.is_masked or read.is_masked:
        return None
    is_whole = all(
        each.is_minor_identity
        and not each.has_out_of_bounds_dim
        and each.vector_type.shape == each.base_type.shape
        and all(constant_int(index) == 0 for index in each.indices)
        for each in (op, read)
    )
    return read.base if is_whole or (read.base is op.base and op.has_place_of(read)) else None


@fold
def known_in_bounds(op: Transfer) -> Folded:
    """Marks the dimensions that provably fit. A broadcast one is marked once all others are."""

    def fits(lane: int, dim: int) -> bool:
        start, room = constant_int(op.indices[dim]), op.base_type.shape[dim]
        is_known = room != DYNAMIC and lane not in op.vector_type.scalable
        return is_known and start is not None and start + op.vector_type.shape[lane] <= room

    dims = op.permutation_map.dim_positions
    moving = {
        lane: op.in_bounds[lane] or fits(lane, dim)
        for lane, dim in enumerate(dims)
        if dim is not None
    }
    in_bounds = [
        moving.get(lane, given or all(moving.values())) for lane, given in enumerate(op.in_bounds)
    ]
    return None if in_bounds == list(op.in_bounds) else Revised(in_bounds=in_bounds)


@fold
def full_mask(op: Transfer) -> Folded:
    return Revised(mask=None) if op.mask and uniform_lanes(op.mask) else None


@fold
def transfer_through_cast(op: Transfer) -> Folded:
    if not isinstance(op.base.type, TensorType):
        source = ranked_source(op.base)
        return source and Revised(base=source)
    source = shaped.before_cast(op.base)
    return None if source is op.base or isinstance(op, TransferWrite) else Revised(base=source)


@patterns.add
def read_written_in_another_order(op: TransferRead, rewriter: Rewriter) -> Replacement:
    """read (write %v) with another map -> transpose (broadcast %v)"""
    write = producer(op.base, TransferWrite)
    if any(each.is_masked or each.has_out_of_bounds_dim for each in (op, write)):
        raise Decline("some lanes may get the padding")
    read, written = (each.permutation_map.dim_positions for each in (op, write))
    if op.indices != write.indices or op.chunk != write.chunk:
        raise Decline("it reads other elements than were written")
    if not set(written) <= set(read) or len(read) != op.vector_type.rank:
        raise Decline("the two run along different dimensions")
    added = (lane for lane, dim in enumerate(read) if dim not in written)
    order = [*added, *map(read.index, written)]
    repeated = vector.Broadcast.create(write.value, select_dims(op.vector_type, order))
    return vector.Transpose.create(rewriter.emit(repeated), inverted(order))


@patterns.add
def overwrite_write(op: TransferWrite, rewriter: Rewriter) -> None:
    """write %b, (write %a, %t[%i])[%i] -> write %b, %t[%i]"""
    later = op
    candidates = () if op.masking_op else _earlier_writes(op)
    for earlier in candidates:
        if op.has_place_of(earlier) and op.mask is earlier.mask:
            rewriter.update(later, base=earlier.base)
            return
        if not earlier.result.has_one_use:
            break
        later = earlier
    raise NoMatch("it overwrites no earlier write")


@patterns.add
def write_into_slice(op: tensor.InsertSlice, rewriter: Rewriter) -> None:
    """insert_slice (extract_slice (write %v, all of %a)), %b -> the write into a slice of %b"""
    slice = producer(op.source, tensor.ExtractSlice)
    write = producer(slice.source, TransferWrite)
    if not slice.result.has_one_use or not write.result.has_one_use:
        raise Decline("the written tensor is used elsewhere")
    if not op.has_unit_strides or not slice.has_unit_strides or not slice.has_zero_offsets:
        raise Decline("a slice has strides, or does not start at the corner")
    sizes = [list(map(as_mixed, each.sizes)) for each in (op, slice)]
    if (
        sizes[0] != sizes[1]
        or op.source.ranked_type.rank != write.vector_type.rank
        or slice.dropped_dims
    ):
        raise Decline("the slices differ in their sizes")
    if not write.covers_base:
        raise Decline("the write keeps some of its destination")
    dest = rewriter.emit(tensor.ExtractSlice.create(op.dest, *op.box, op.source.type))
    narrow = TransferWrite.create(
        write.value, dest, write.indices, write.permutation_map, [False] * write.vector_type.rank
    )
    rewriter.update(op, source=rewriter.emit(narrow))
