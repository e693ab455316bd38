"""Lets a transfer skip a buffer's dimensions of size 1, through a view without them."""

from collections.abc import Sequence
from typing import Any

from pyopt.dialects import memref, shaped, vector
from pyopt.dialects.memref.layout import find_layout, with_canonical_layout
from pyopt.dialects.vector.common import Extent, extents, mask_type, select_dims
from pyopt.dialects.vector.guards import through_mask
from pyopt.ir import AffineMap, Value
from pyopt.ir.types import MemRefType, VectorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, NoMatch, Rewriter, pattern, producer


@pattern
@through_mask
def transfer_without_unit_dims(
    op: vector.Transfer, rewriter: Rewriter, mask: Value | None
) -> Sequence[Value]:
    """transfer_read %m : 1x3x1 -> shape_cast (transfer_read (subview %m : 3))"""
    base = op.base_type
    if not isinstance(base, MemRefType) or 1 not in base.shape or not find_layout(base):
        raise NoMatch("the base is no strided buffer with a dimension of size 1")
    from_corner = set(map(constant_int, op.indices)) == {0}
    if op.has_out_of_bounds_dim or not op.is_minor_identity or not from_corner:
        raise Decline("it does not stay in bounds, in order, from the corner")
    kept = [dim for dim, extent in enumerate(extents(op.vector_type)) if extent != Extent(1)]
    long = [dim for dim, size in enumerate(base.shape) if size != 1]
    if [dim + base.rank - op.vector_type.rank for dim in kept] != long:
        raise Decline("the vector's other dimensions are not those of the buffer")
    if not kept and (mask or op.mask):
        raise Decline("no dimension would be left for the mask")
    type = select_dims(op.vector_type, kept)

    fields: dict[str, Any] = {
        "mask": op.mask and _mask_along(rewriter, op.mask, kept, type),
        "base": _view_along(rewriter, op.base, long),
        "indices": [rewriter.constant(0)] * type.rank,
        "permutation_map": AffineMap.identity(type.rank),
        "in_bounds": [True] * type.rank,
    }
    if isinstance(op, vector.TransferWrite):
        fields["value"] = _cast(rewriter, op.value, type)
    else:
        fields["result"] = type
    new = op.with_fields(**fields)
    results = rewriter.insert(new).results
    if mask:
        masking = vector.Mask.create(new, _cast(rewriter, mask, mask_type(type)))
        results = rewriter.insert(masking).results
    return [_cast(rewriter, each, op.vector_type) for each in results]


def _mask_along(builder: Builder, mask: Value, dims: Sequence[int], type: VectorType) -> Value:
    sizes = producer(mask, vector.CreateMask).sizes
    if any(constant_int(size) != 1 for dim, size in enumerate(sizes) if dim not in dims):
        raise Decline("the mask may be off along a dimension of size 1")
    return builder.emit(vector.CreateMask.create([sizes[dim] for dim in dims], mask_type(type)))


def _view_along(builder: Builder, buffer: Value, dims: Sequence[int]) -> Value:
    sizes = shaped.sizes_of(builder, buffer)
    dropped = set(range(len(sizes))) - set(dims)
    view = memref.SubView.create(buffer, *shaped.corner_of(sizes), dropped)
    view.result.type = with_canonical_layout(memref.memref_type(view.result))
    return builder.emit(view)


def _cast(builder: Builder, value: Value, type: VectorType) -> Value:
    return builder.emit_folded(vector.ShapeCast.create(value, type))
