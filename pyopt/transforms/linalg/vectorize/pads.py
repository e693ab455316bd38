"""A transfer pads by itself, so a `tensor.pad` at the high end need not be made."""

from pyopt.dialects import tensor, vector
from pyopt.ir.types import VectorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, NoMatch, PatternSet, Rewriter
from pyopt.transforms.linalg.vectorize.transfers import require_number

patterns = PatternSet()


@patterns.add(benefit=2)
def read_unpadded(op: tensor.Pad, rewriter: Rewriter) -> None:
    """transfer_read (pad %t with %p) -> transfer_read %t, %p"""
    _require_high_and_uniform(op)
    # Only a dimension that the vector runs along is checked against the bounds.
    padded = {dim for dim, high in enumerate(op.high) if constant_int(high) != 0}
    reads = [
        read
        for read in op.result.users
        if isinstance(read, vector.TransferRead) and padded <= read.permutation_map.used_dims
        if not (read.has_out_of_bounds_dim or read.is_masked)
    ]
    if not reads:
        raise NoMatch("no plain transfer reads it")
    padding = op.padding_outside(rewriter)
    for read in reads:
        rewriter.update(
            read, base=op.source, padding=padding, in_bounds=[False] * len(read.in_bounds)
        )


@patterns.add(benefit=2)
def insert_unpadded(op: tensor.Pad, rewriter: Rewriter) -> None:
    """insert_slice (pad %t with %p), %dest -> transfer_write (transfer_read %t, %p), %dest"""
    _require_high_and_uniform(op)
    padded = op.result.ranked_type
    require_number(padded.element)
    if not padded.is_static or 0 in padded.shape:
        raise Decline("the padded tensor does not have the shape of a vector")
    insertions = [
        user
        for user in op.result.users
        if isinstance(user, tensor.InsertSlice)
        and user.dest is not op.result
        and user.has_unit_strides
        and tuple(user.sizes[len(user.sizes) - padded.rank :]) == padded.shape
    ]
    if not insertions:
        raise NoMatch("it is not inserted along the last dimensions of another tensor")
    type, padding = VectorType(padded.shape, padded.element), op.padding_outside(rewriter)
    for insertion in insertions:
        here = rewriter.before(insertion)
        corner = [here.constant(0)] * type.rank
        value = here.emit(vector.TransferRead.create(type, op.source, corner, padding))
        indices = [here.as_value(offset) for offset in insertion.offsets]
        write = vector.TransferWrite.create(
            value, insertion.dest, indices, None, [True] * type.rank
        )
        here.replace(insertion, write)


def _require_high_and_uniform(op: tensor.Pad) -> None:
    if op.uniform_padding is None or any(constant_int(low) != 0 for low in op.low):
        raise Decline("it pads at the low end, or not with one value")
