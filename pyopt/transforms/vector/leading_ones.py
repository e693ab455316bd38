"""Drops the leading dimensions of size 1 from vector ops, between extractions and broadcasts."""

from typing import Any

from pyopt.dialects import vector
from pyopt.dialects.linalg import PARALLEL
from pyopt.dialects.vector import vector_type
from pyopt.dialects.vector.builders import emit_masked, extract
from pyopt.dialects.vector.common import Extent, extents, from_extents
from pyopt.dialects.vector.elementwise import is_elementwise, on_operands
from pyopt.dialects.vector.guards import require_unmasked, through_mask
from pyopt.dialects.vector.transfers import transfer_mask_type
from pyopt.ir import AffineMap, Operation, Type, Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Builder, Decline, NoMatch, PatternSet, Replacement, Rewriter

patterns = PatternSet()


@patterns.add
def trim_slice(op: vector.ExtractStridedSlice, rewriter: Rewriter) -> Operation:
    """slice %v : 1x8 -> broadcast (slice %v[0] : 8)"""
    count = _require_ones(op.source.type)
    source = _trimmed(rewriter, op.source, count)
    offsets, sizes = op.offsets[count:], op.sizes[count:]
    if offsets:
        source = rewriter.emit(vector.ExtractStridedSlice.create(source, offsets, sizes))
    return vector.Broadcast.create(source, op.result.type)


@patterns.add
def trim_slice_insertion(op: vector.InsertStridedSlice, rewriter: Rewriter) -> Operation:
    """insert_slice %v : 1x4, %d : 1x8 -> broadcast (insert_slice %v[0], %d[0])"""
    inner, outer = _leading_ones(op.value.type), _leading_ones(op.dest.type)
    if not inner and not outer:
        raise NoMatch("no vector starts with a dimension of size 1")
    value, dest = _trimmed(rewriter, op.value, inner), _trimmed(rewriter, op.dest, outer)
    result = rewriter.emit(vector.InsertStridedSlice.create(value, dest, op.offsets[outer:]))
    return vector.Broadcast.create(result, op.result.type)


@patterns.add
def trim_insertion(op: vector.Insert, rewriter: Rewriter) -> Operation:
    """insert %v : 1x4, %d[0] : 1x1x4 -> broadcast (insert %v[0], %d[0, 0])"""
    inner, outer = _leading_ones(op.value.type), _leading_ones(op.dest.type)
    if not inner and not outer:
        raise NoMatch("no vector starts with a dimension of size 1")
    value = _trimmed(rewriter, op.value, inner) if inner else op.value
    dest = _trimmed(rewriter, op.dest, outer)
    position = [*op.position, *[0] * inner][outer:]
    result = rewriter.emit(vector.Insert.create(value, dest, position))
    return vector.Broadcast.create(result, op.result.type)


@patterns.add
def trim_constant_mask(op: vector.ConstantMask, rewriter: Rewriter) -> Operation:
    """constant_mask [1, 3] : 1x4 -> broadcast (constant_mask [3] : 4)"""
    count = _require_ones(op.result.type)
    type = _trimmed_type(vector_type(op.result), count)
    mask = vector.ConstantMask.create(op.sizes[count:], type)
    return vector.Broadcast.create(rewriter.emit(mask), op.result.type)


@patterns.add
def trim_transfer(op: vector.Transfer, rewriter: Rewriter) -> Replacement:
    """transfer_read : 1x4 -> broadcast (transfer_read : 4)"""
    require_unmasked(op)
    count, map = _require_ones(op.vector_type), op.permutation_map
    if op.base_type.element is not op.vector_type.element:
        raise Decline("the elements of the base are not those of the vector")
    if not all(op.in_bounds[dim] or dim in op.broadcast_dims for dim in range(count)):
        raise Decline("it may be out of bounds along a leading dimension")
    type, map = _trimmed_type(op.vector_type, count), map.with_results(map.results[count:])
    if op.mask and not map.used_dims:
        raise Decline("no dimension would be left for the mask")

    fields: dict[str, Any] = {"permutation_map": map, "in_bounds": op.in_bounds[count:]}
    if isinstance(op, vector.TransferWrite):
        fields["value"] = _trimmed(rewriter, op.value, count)
    else:
        fields["result"] = type
    if op.mask:
        fields["mask"] = _as_type(rewriter, op.mask, transfer_mask_type(type, map))
    new = op.with_fields(**fields)
    if isinstance(op, vector.TransferWrite):
        return new
    return vector.Broadcast.create(rewriter.emit(new), op.vector_type)


@patterns.add
def trim_lanewise(op: Operation, rewriter: Rewriter) -> Operation:
    """add %a, %b : 1x4 -> broadcast (add %a[0], %b[0] : 4)"""
    if len(op.results) != 1 or not is_elementwise(op):
        raise NoMatch("it is no elementwise op")
    count = _require_ones(op.result.type)
    operands = [_trimmed(rewriter, v, count) if extents(v.type) else v for v in op.operands]
    return vector.Broadcast.create(rewriter.emit(on_operands(op, operands)), op.result.type)


@patterns.add
@through_mask
def trim_contraction(op: vector.Contract, rewriter: Rewriter, mask: Value | None) -> Operation:
    """contract %a, %b, %c : 1x4x8 -> broadcast (contract %a[0], %b[0], %c[0] : 4x8)"""
    _require_ones(op.acc.type)
    dropped = op.indexing_maps[2].selected_dims[0]
    if op.iterator_types[dropped] != PARALLEL or (mask and dropped):
        raise Decline("the result's first loop is not parallel, or not the first of the mask")
    kept = [loop for loop in range(len(op.iterator_types)) if loop != dropped]
    operands, maps = [], []
    for operand, map in zip(op.operands, op.indexing_maps, strict=True):
        loops = map.selected_dims
        operands.append(
            _without_dim(rewriter, operand, loops.index(dropped)) if dropped in loops else operand
        )
        maps.append(AffineMap.selecting(len(kept), [kept.index(at) for at in loops if at in kept]))
    lhs, rhs, acc = operands
    new = vector.Contract.create(lhs, rhs, acc, maps, [op.iterator_types[i] for i in kept], op.kind)
    result = emit_masked(rewriter, new, mask and extract(rewriter, mask, 0))
    return vector.Broadcast.create(result, op.result.type)


def _leading_ones(type: Type) -> int:
    """How many dimensions can go. The last one stays."""
    leading = extents(type)[:-1]
    return next((dim for dim, each in enumerate(leading) if each != Extent(1)), len(leading))


def _require_ones(type: Type) -> int:
    if not (count := _leading_ones(type)):
        raise NoMatch("the vector does not start with a dimension of size 1")
    return count


def _trimmed_type(type: VectorType, count: int) -> VectorType:
    return from_extents(extents(type)[count:], type.element)


def _trimmed(builder: Builder, value: Value, count: int) -> Value:
    return builder.emit(vector.Extract.create(value, [0] * count))


def _as_type(builder: Builder, mask: Value, type: VectorType) -> Value:
    count = vector_type(mask).rank - type.rank
    if _trimmed_type(vector_type(mask), count) is type:
        return _trimmed(builder, mask, count)
    return builder.emit(vector.ShapeCast.create(mask, type))


def _without_dim(builder: Builder, value: Value, dim: int) -> Value:
    """The vector without this dimension, which has size 1."""
    if any(each != Extent(1) for each in extents(value.type)[:dim]):
        others = (each for each in range(vector_type(value).rank) if each != dim)
        value = builder.emit_folded(vector.Transpose.create(value, [dim, *others]))
    return _trimmed(builder, value, 1)
