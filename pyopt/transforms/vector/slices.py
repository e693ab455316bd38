"""Lets a transfer reach through a slice of a tensor."""

from typing import Any

from pyopt.dialects import shaped, tensor, vector
from pyopt.dialects.vector.builders import emit_masked
from pyopt.dialects.vector.guards import through_mask
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.rewrite import Builder, Decline, PatternSet, Rewriter, producer
from pyopt.transforms.memref.accesses import indices_in_whole

patterns = PatternSet()


@patterns.add
@through_mask
def read_through_slice(op: vector.TransferRead, rewriter: Rewriter, mask: Value | None) -> Value:
    """transfer_read (extract_slice %t[%o])[%i] -> transfer_read %t[%o + %i]"""
    slice = producer(op.base, tensor.ExtractSlice)
    if op.masking_op and op.masking_op.passthru:
        raise Decline("its mask has a passthru")
    return emit_masked(rewriter, _in_whole(rewriter, op, slice), mask)


@patterns.add
def write_through_slice(op: tensor.InsertSlice, rewriter: Rewriter) -> Operation:
    """insert_slice (transfer_write %v, all of %s), %t[%o] -> transfer_write %v, %t[%o]"""
    write = producer(op.source, vector.TransferWrite)
    if not write.covers_base:
        raise Decline("the write may keep some of its destination")
    return _in_whole(rewriter, write, op, outputs=[op.result.type])


def _in_whole(
    builder: Builder, op: vector.Transfer, slice: shaped.Slice, **fields: Any
) -> Operation:
    if op.has_out_of_bounds_dim or op.mask or not slice.has_unit_strides:
        raise Decline("the slice has strides, or the transfer a mask or lanes out of bounds")
    rank = len(slice.offsets)
    kept = [Dim(dim) for dim in range(rank) if dim not in slice.dropped_dims]
    map = AffineMap.of(rank, [result.substitute(kept) for result in op.permutation_map.results])
    indices = indices_in_whole(builder, slice, op.indices)
    return op.with_fields(base=slice.whole, indices=indices, permutation_map=map, **fields)
