"""Ops that have a mask of their own take over that of the `vector.mask` around them."""

from pyopt.dialects import arith, vector
from pyopt.dialects.vector.builders import select, zeros
from pyopt.dialects.vector.canonicalize.masks import unmask
from pyopt.dialects.vector.facts import uniform_lanes
from pyopt.ir import Operation, Value
from pyopt.rewrite import Builder, Decline, NoMatch, PatternSet, Rewriter, pattern

accesses = PatternSet()


@accesses.add
def unwrap_transfer(op: vector.Mask, rewriter: Rewriter) -> Operation:
    """vector.mask %mask { vector.transfer_write %v, %m[%i] }
    ->
    vector.transfer_write %v, %m[%i], %mask
    """
    if not isinstance(transfer := op.masked, vector.Transfer):
        raise NoMatch("the masked op is not a transfer")
    if op.passthru:
        raise Decline("a transfer has one padding for all lanes, not a vector to pass through")
    return transfer.with_fields(mask=_both(rewriter, op.mask, transfer.mask))


@accesses.add
def unwrap_gather(op: vector.Mask, rewriter: Rewriter) -> Operation | Value:
    """vector.mask %mask, %passthru { vector.gather %m[%i] [%offsets], %true, %other }
    ->
    vector.gather %m[%i] [%offsets], %mask, %passthru
    """
    if not isinstance(gather := op.masked, vector.Gather):
        raise NoMatch("the masked op is not a gather")
    if uniform_lanes(gather.mask):
        passthru = op.passthru or zeros(rewriter, op.result.type)
        return gather.with_fields(mask=op.mask, passthru=passthru)
    gathered = rewriter.emit(gather.with_fields(mask=_both(rewriter, op.mask, gather.mask)))
    return select(rewriter, op.mask, gathered, op.passthru) if op.passthru else gathered


@pattern
def select_passthru(op: vector.Mask, rewriter: Rewriter) -> Value:
    """vector.mask %mask, %passthru { vector.transfer_read %m[%i], %padding }
    ->
    %v = vector.transfer_read %m[%i], %padding, %mask
    arith.select %mask, %v, %passthru
    """
    if not op.passthru or not isinstance(read := op.masked, vector.TransferRead):
        raise NoMatch("it is not a read with a vector to pass through")
    dims = list(read.permutation_map.selected_dims)
    if read.broadcast_dims or not dims or dims != sorted(dims):
        raise Decline("the lanes of the result are not those of the mask")
    value = rewriter.emit(read.with_fields(mask=_both(rewriter, op.mask, read.mask)))
    return select(rewriter, op.mask, value, op.passthru)


patterns = PatternSet(accesses, unmask)


def _both(builder: Builder, mask: Value, other: Value | None) -> Value:
    return builder.emit(arith.AndI.create(mask, other)) if other else mask
