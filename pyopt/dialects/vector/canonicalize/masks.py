"""Masks that are constant, masks in another shape, and ops that need none."""

from collections.abc import Sequence

from pyopt.dialects import arith, shaped, vector
from pyopt.dialects.vector import ConstantMask, CreateMask, Mask, vector_type
from pyopt.dialects.vector.common import Extent, extents
from pyopt.dialects.vector.facts import uniform_lanes
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import VectorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import (
    Decline,
    Folded,
    NoMatch,
    PatternSet,
    Replacement,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


def _is_inside(index: Mixed, bound: int | None, size: int) -> bool | None:
    """Whether an index lies below a mask's bound, in a dimension of this size. None if unknown."""
    if bound is not None and isinstance(index, int):
        return index < bound
    return True if bound is not None and bound >= size else None


def _constant_mask(sizes: Sequence[int], type: Type) -> ConstantMask:
    return ConstantMask.create([0] * len(sizes) if 0 in sizes else sizes, type)


def _known_size(size: Value, room: int, is_scalable: bool) -> int | None:
    """How many of `room` lanes are on. Of a scalable dimension, only none or all can be known."""
    if (number := constant_int(size)) is not None:
        return None if is_scalable and number > 0 else min(max(number, 0), room)
    factors = size.owner.operands if isinstance(size.owner, arith.MulI) else [size]
    others = [each for each in factors if not each.defined_by(vector.VScale)]
    if len(others) != len(factors) - 1:
        return None
    multiple = constant_int(others[0]) if others else 1  # the size is `multiple * vscale`
    return room if multiple is not None and multiple >= room else None


@fold
def uniform_constant_mask(op: ConstantMask) -> Folded:
    if (lanes := uniform_lanes(op.result)) is None:
        return None
    return DenseElementsAttr.splat(vector_type(op.result), TRUE if lanes else FALSE)


@fold
def empty_mask(op: Mask) -> Folded:
    return list(op.yielded) if op.results and not op.masked and not op.passthru else None


@patterns.add
def mask_of_constants(op: CreateMask, rewriter: Rewriter) -> Replacement:
    """create_mask %c2 -> constant_mask [2]"""
    dims = extents(op.result.type) or [Extent(1)]
    sizes = [_known_size(size, *dim) for size, dim in zip(op.sizes, dims, strict=True)]
    if None in sizes:
        raise NoMatch("a size is not known")
    return _constant_mask([size or 0 for size in sizes], op.result.type)


@patterns.add
def extract_from_mask(op: vector.Extract, rewriter: Rewriter) -> Replacement:
    """(create_mask %c2, %n)[1] -> create_mask %n"""
    sizes, type = producer(op.source, CreateMask).sizes, op.result.type
    if not isinstance(type, VectorType):
        raise NoMatch("it takes one element")
    dims = zip(op.position, map(constant_int, sizes), vector_type(op.source).shape, strict=False)
    verdicts = [_is_inside(*each) for each in dims]
    if False in verdicts:
        return rewriter.constant(DenseElementsAttr.splat(type, FALSE))
    if None in verdicts:
        raise Decline("whether the position is inside the mask is not known")
    return CreateMask.create(sizes[len(verdicts) :], type)


@patterns.add
def slice_of_mask(op: vector.ExtractStridedSlice, rewriter: Rewriter) -> Replacement:
    """slice (create_mask %n)[2] -> create_mask (max(%n, 0) - 2)"""
    sizes = producer(op.source, CreateMask).sizes
    for dim, offset in enumerate(op.offsets):
        size, known = sizes[dim], constant_int(sizes[dim])
        is_far_from_wrapping = size.defined_by(shaped.Dim) or (known is not None and known >= 0)
        if offset and not is_far_from_wrapping:
            size = rewriter.emit_folded(arith.MaxSI.create(size, rewriter.constant(0)))
        sizes[dim] = rewriter.emit(arith.SubI.create(size, rewriter.constant(offset)))
    return CreateMask.create(sizes, op.result.type)


@patterns.add
def slice_of_constant_mask(op: vector.ExtractStridedSlice, rewriter: Rewriter) -> Replacement:
    """slice (constant_mask [3])[2] [2] -> constant_mask [1]"""
    sizes = list(producer(op.source, ConstantMask).sizes)
    for dim, (offset, size) in enumerate(zip(op.offsets, op.sizes, strict=True)):
        sizes[dim] = min(max(sizes[dim] - offset, 0), size)
    return _constant_mask(sizes, op.result.type)


@patterns.add
def transpose_mask(op: vector.Transpose, rewriter: Rewriter) -> Replacement:
    """transpose (create_mask %m, %n) -> create_mask %n, %m"""
    return _with_dims(op.source, op.permutation, op.result.type)


@patterns.add
def drop_last_dims_of_mask(op: vector.ShapeCast, rewriter: Rewriter) -> Replacement:
    """shape_cast (create_mask %n, %c1 : 4x1) : 4 -> create_mask %n"""
    old, new, mask = extents(op.source.type), extents(op.result.type), op.source.owner
    if not isinstance(mask, CreateMask | ConstantMask):
        raise NoMatch("it does not cast a mask")
    dropped = range(len(new), len(old))
    if not new or old[: len(new)] != new or any(constant_int(mask.sizes[d]) != 1 for d in dropped):
        raise Decline("it does more than drop last dimensions that are on")
    return _with_dims(op.source, range(len(new)), op.result.type)


def _with_dims(mask: Value, dims: Sequence[int], type: Type) -> Replacement:
    if box := mask.defined_by(ConstantMask):
        return ConstantMask.create([box.sizes[dim] for dim in dims], type)
    sizes = producer(mask, CreateMask).sizes
    return CreateMask.create([sizes[dim] for dim in dims], type)


@patterns.add
def unmask(op: Mask, rewriter: Rewriter) -> Replacement:
    """mask true { op } -> op, and mask %m, %p { yield %v } -> select %m, %v, %p"""
    values = list(op.yielded)
    if op.masked is None:
        if op.passthru and list(map(extents, op.result_types)) != [extents(op.mask.type)]:
            raise Decline("the mask does not have the shape of the result")
        return arith.Select.create(op.mask, values[0], op.passthru) if op.passthru else values
    if not uniform_lanes(op.mask):
        raise NoMatch("some lanes may be off")
    rewriter.move(op.masked)
    return values
