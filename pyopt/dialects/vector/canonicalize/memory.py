"""Masked and indexed accesses that plainer ones can do."""

from pyopt.dialects import vector
from pyopt.dialects.memref.layout import has_adjacent_rows, has_unit_last_stride, memref_type
from pyopt.dialects.shaped import ranked_source
from pyopt.dialects.vector import vector_type
from pyopt.dialects.vector.facts import dense, uniform_lanes
from pyopt.ir.types import MemRefType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Folded, NoMatch, PatternSet, Replacement, Revised, Rewriter, fold

patterns = PatternSet()

_Read = vector.MaskedLoad | vector.ExpandLoad
_Write = vector.MaskedStore | vector.CompressStore


@fold
def access_through_cast(
    op: vector.Load | vector.Store | vector.MaskedLoad | vector.MaskedStore,
) -> Folded:
    source = ranked_source(op.base)
    return source and Revised(base=source)


@patterns.add
def access_no_lane(
    op: _Read | _Write | vector.Gather | vector.Scatter, rewriter: Rewriter
) -> Replacement:
    """maskedload %m[%i], false, %p -> %p"""
    if uniform_lanes(op.mask) is not False:
        raise NoMatch("some lanes may be on")
    if isinstance(op, _Read | vector.Gather):
        return op.passthru
    return [op.base] if op.results else []


@patterns.add
def access_every_lane(op: _Read | _Write, rewriter: Rewriter) -> Replacement:
    """maskedload %m[%i], true, %p -> load %m[%i]"""
    if not uniform_lanes(op.mask):
        raise NoMatch("some lanes may be off")
    _require_rows(op)
    if isinstance(op, _Read):
        return vector.Load.create(op.result.type, op.base, op.indices)
    return vector.Store.create(op.value, op.base, op.indices)


@patterns.add
def consecutive_offsets(op: vector.Gather | vector.Scatter, rewriter: Rewriter) -> Replacement:
    """gather %m[%i] [step] -> maskedload %m[%i]"""
    type, constant = vector_type(op.offsets), dense(op.offsets)
    counts_up = (
        constant and not type.scalable and list(constant.numbers()) == list(range(type.size))
    )
    if type.rank != 1 or not (counts_up or op.offsets.defined_by(vector.Step)):
        raise NoMatch("the offsets do not count up from 0")
    _require_rows(op)
    base, start = memref_type(op.base), constant_int(op.indices[-1])
    stays_in_row = start is not None and not type.scalable and start + type.size <= base.shape[-1]
    if not stays_in_row and not has_adjacent_rows(base):
        raise Decline("the offsets may run on into the next row, which is not adjacent")
    if isinstance(op, vector.Scatter):
        return vector.MaskedStore.create(op.base, op.indices, op.mask, op.value)
    if op.masking_op:
        raise Decline("a maskedload cannot stand in a vector.mask")
    return vector.MaskedLoad.create(op.base, op.indices, op.mask, op.passthru)


def _require_rows(op: vector.VectorAccess) -> None:
    base = op.base.type
    is_contiguous = isinstance(base, MemRefType) and has_unit_last_stride(base)
    if not is_contiguous or op.base_type.rank < op.vector_type.rank:
        raise Decline("the base is not a memref with contiguous rows")
