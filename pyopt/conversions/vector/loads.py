"""Transfers that stay in bounds and in order become loads and stores."""

from pyopt.conversions.vector.permutations import is_minor_with_broadcasts
from pyopt.dialects import vector
from pyopt.dialects.memref.layout import has_unit_last_stride
from pyopt.dialects.vector.builders import broadcast
from pyopt.dialects.vector.guards import require_unmasked
from pyopt.ir import Operation, Value
from pyopt.ir.types import MemRefType, VectorType
from pyopt.rewrite import Decline, PatternSet, Rewriter

patterns = PatternSet()


@patterns.add
def read_to_load(op: vector.TransferRead, rewriter: Rewriter, *, max_rank: int = 1) -> Value:
    """vector.transfer_read %m[%i], %padding {in_bounds = [true]} -> vector.load %m[%i]

    With a mask it is a `vector.maskedload`. Broadcast dimensions are loaded once.
    """
    type = _accessed_type(op, max_rank)
    load: Operation
    if op.mask:
        passthru = broadcast(rewriter, op.padding, type)
        load = vector.MaskedLoad.create(op.base, op.indices, op.mask, passthru)
    else:
        load = vector.Load.create(type, op.base, op.indices)
    return broadcast(rewriter, rewriter.emit(load), op.vector_type)


@patterns.add
def write_to_store(op: vector.TransferWrite, rewriter: Rewriter, *, max_rank: int = 1) -> Operation:
    """vector.transfer_write %v, %m[%i] {in_bounds = [true]} -> vector.store %v, %m[%i]

    With a mask it is a `vector.maskedstore`.
    """
    _accessed_type(op, max_rank)
    if op.mask:
        return vector.MaskedStore.create(op.base, op.indices, op.mask, op.value)
    return vector.Store.create(op.value, op.base, op.indices)


def _accessed_type(op: vector.Transfer, max_rank: int) -> VectorType:
    """What is loaded or stored. Declines if one access cannot do the transfer's work."""
    require_unmasked(op)
    base, whole, repeated = op.base.type, op.vector_type, op.broadcast_dims
    if whole.rank > max_rank:
        raise Decline(f"the vector has more than {max_rank} dimensions")
    if not is_minor_with_broadcasts(op.permutation_map):
        raise Decline("it does not run along the last dimensions of the base, in order")
    if not isinstance(base, MemRefType) or not has_unit_last_stride(base):
        raise Decline("the base is not a memref with contiguous rows")
    type = whole.with_shape(1 if dim in repeated else size for dim, size in enumerate(whole.shape))
    if base.element not in (type, type.element):
        raise Decline("the base has another type of element")
    if any(not inside and dim not in repeated for dim, inside in enumerate(op.in_bounds)):
        raise Decline("it may be out of bounds")
    if op.mask and whole.rank != 1:
        raise Decline("only a single row can be masked")
    return type
