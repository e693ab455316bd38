"""Strided slices of what is constant, repeated, or has just been inserted."""

from pyopt.dialects import vector
from pyopt.dialects.vector import ExtractStridedSlice, InsertStridedSlice, vector_type
from pyopt.dialects.vector.facts import LARGEST_COPIED, dense, picked, splat_source
from pyopt.dialects.vector.positions import box_offsets
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import shape_of
from pyopt.rewrite import (
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()


def _starts(op: ExtractStridedSlice) -> list[int]:
    """An offset for every dimension."""
    return [*op.offsets, *[0] * (vector_type(op.source).rank - len(op.offsets))]


@fold
def slice_whole(op: ExtractStridedSlice) -> Folded:
    return op.source if op.source.type is op.result.type else None


@fold
def slice_of_inserted_slice(op: ExtractStridedSlice) -> Folded:
    """Looks past the insertions that miss the slice, to one that holds all of it."""
    source, sizes = op.source, vector_type(op.result).shape
    while insert := source.defined_by(InsertStridedSlice):
        if len(shape := vector_type(insert.value).shape) != len(sizes):
            return None
        starts = [a - b for a, b in zip(_starts(op), insert.offsets, strict=True)]
        spans = list(zip(starts, sizes, shape, strict=True))
        if all(start >= 0 and start + size <= room for start, size, room in spans):
            return Revised(source=insert.value, offsets=starts[: len(op.offsets)])
        if all(start < room and start + size > 0 for start, size, room in spans):
            return None
        source = insert.dest
    return None


@fold
def slice_of_constant(op: ExtractStridedSlice) -> Folded:
    if (constant := dense(op.source)) is None:
        return None
    offsets = box_offsets(_starts(op), vector_type(op.result).shape, constant.type.shape)
    return picked(constant, offsets, op.result.type)


@patterns.add
def slice_of_broadcast(op: ExtractStridedSlice, rewriter: Rewriter) -> Replacement:
    """slice (broadcast %v) -> broadcast (slice %v)"""
    source = producer(op.source, vector.Broadcast).source
    shape, wanted = shape_of(source.type), vector_type(op.result).shape
    added = len(wanted) - len(shape)
    sizes = [1 if old == 1 else new for old, new in zip(shape, wanted[added:], strict=True)]
    if tuple(sizes) != shape:
        starts = [0 if old == 1 else at for old, at in zip(shape, _starts(op)[added:], strict=True)]
        source = rewriter.emit(ExtractStridedSlice.create(source, starts, sizes))
    return vector.Broadcast.create(source, op.result.type)


@patterns.add
def contiguous_slice(op: ExtractStridedSlice, rewriter: Rewriter) -> Replacement:
    """slice %v[2, 0] [1, 8] : 4x8 -> shape_cast %v[2]"""
    type, sizes = vector_type(op.source), op.sizes
    depth = max((dim + 1 for dim, size in enumerate(sizes) if size != type.shape[dim]), default=0)
    if type.scalable or depth in (0, type.rank) or set(sizes[:depth]) != {1}:
        raise Decline("it is not one whole subvector")
    while depth < len(sizes) - 1 and sizes[depth] == 1:
        depth += 1
    part = rewriter.emit(vector.Extract.create(op.source, op.offsets[:depth]))
    return vector.ShapeCast.create(part, op.result.type)


@patterns.add
def insert_slice_into_same_splat(op: InsertStridedSlice, rewriter: Rewriter) -> Replacement:
    """insert (broadcast %x) into (broadcast %x) -> the latter"""
    splat_source(op.value, op.dest)
    return op.dest


@patterns.add
def put_slice_back(op: InsertStridedSlice, rewriter: Rewriter) -> Replacement:
    """insert (slice %v[at]) into %v[at] -> %v"""
    slice = producer(op.value, ExtractStridedSlice)
    if slice.source is not op.dest or slice.offsets != op.offsets:
        raise Decline("the slice comes from another place")
    return op.dest


@patterns.add
def insert_slice_into_constant(op: InsertStridedSlice, rewriter: Rewriter) -> Replacement:
    """insert dense<1> into dense<0> -> dense<[0, 1, 0]>"""
    dest, value, type = dense(op.dest), dense(op.value), vector_type(op.dest)
    if not dest or not value or type.scalable:
        raise Decline("an operand is not a constant of fixed size")
    if type.size > LARGEST_COPIED and not op.dest.has_one_use:
        raise Decline("the constant is large, and used elsewhere")
    elements, sizes = dest.elements(), (1,) * (type.rank - value.type.rank) + value.type.shape
    offsets = box_offsets(op.offsets, sizes, type.shape)
    for offset, element in zip(offsets, value.elements(), strict=True):
        elements[offset] = element
    return rewriter.constant(DenseElementsAttr.of(type, elements))
