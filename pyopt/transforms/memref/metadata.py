"""Rebuilds views on the buffer beneath them, and computes the metadata of views."""

from pyopt.dialects import affine, memref
from pyopt.dialects.memref import ExtractStridedMetadata, find_layout, memref_type
from pyopt.dialects.memref.canonicalize.metadata import extract_known_metadata
from pyopt.dialects.memref.layout import contiguous_like
from pyopt.dialects.shaped import mixed_sizes
from pyopt.ir import Mixed, Type, Value
from pyopt.ir.types import MemRefType
from pyopt.rewrite import Decline, NoMatch, PatternSet, Replacement, Rewriter, producer
from pyopt.transforms.memref.geometry import Geometry, StridedView, geometry_of

patterns = PatternSet(extract_known_metadata)


def _reinterpreted(geometry: Geometry, type: Type) -> memref.ReinterpretCast:
    base, offset, sizes, strides = geometry
    return memref.ReinterpretCast.build(
        source=base, offsets=[offset], sizes=sizes, strides=strides, result=type
    )


def _extract(rewriter: Rewriter, buffer: Value) -> ExtractStridedMetadata:
    if not isinstance(buffer.type, MemRefType) or find_layout(buffer.type) is None:
        raise Decline("the view's source has no rank or no strides")
    return rewriter.insert(ExtractStridedMetadata.create(buffer))


@patterns.add
def reinterpret_view(op: StridedView, rewriter: Rewriter) -> Replacement:
    """subview %m[...] -> reinterpret_cast (base of %m) to offset: ..., sizes: ..., strides: ..."""
    return _reinterpreted(geometry_of(rewriter, op), op.result.type)


@patterns.add
def metadata_of_view(op: ExtractStridedMetadata, rewriter: Rewriter) -> Replacement:
    """metadata (subview %m[...]) -> arithmetic on the metadata of %m"""
    if not isinstance(view := op.source.owner, StridedView):
        raise NoMatch("the operand is no subview or reshape")
    return geometry_of(rewriter, view).as_values(rewriter)


@patterns.add
def metadata_of_whole_buffer(op: ExtractStridedMetadata, rewriter: Rewriter) -> Replacement:
    """metadata (alloc(%n) : memref<4x?xf32>) -> the buffer, 0, [4, %n], [%n, 1]"""
    buffer, type = op.source, memref_type(op.source)
    if not isinstance(origin := buffer.owner, memref.Allocation | memref.GetGlobal):
        raise NoMatch("the operand is no allocation or global")
    if not type.has_identity_layout:
        raise Decline("the buffer has a layout")
    sizes = mixed_sizes(buffer, origin.operands)
    strides: list[Mixed] = [1] if sizes else []
    for dim in reversed(range(1, len(sizes))):
        strides.insert(0, affine.composed_product(rewriter, sizes[dim:]))
    scalar = contiguous_like(type, ())
    if type is not scalar:
        buffer = rewriter.emit(_reinterpreted(Geometry(buffer, 0, (), ()), scalar))
    return Geometry(buffer, 0, sizes, strides).as_values(rewriter)


@patterns.add
def metadata_of_reinterpretation(op: ExtractStridedMetadata, rewriter: Rewriter) -> Replacement:
    """metadata (reinterpret_cast %m to offset: %o, ...) -> the base of %m, %o, ..."""
    cast = producer(op.source, memref.ReinterpretCast)
    base = _extract(rewriter, cast.source).base_buffer
    return Geometry(base, cast.offsets[0], cast.sizes, cast.strides).as_values(rewriter)


@patterns.add
def metadata_of_aligned(op: ExtractStridedMetadata, rewriter: Rewriter) -> Replacement:
    """metadata (assume_alignment %m) -> metadata %m"""
    return _extract(rewriter, producer(op.source, memref.AssumeAlignment).source)


@patterns.add
def metadata_in_other_space(op: ExtractStridedMetadata, rewriter: Rewriter) -> Replacement:
    """metadata (memory_space_cast %m) -> metadata %m, with its base cast"""
    base, *numbers = _extract(rewriter, producer(op.source, memref.MemorySpaceCast).source).results
    return [rewriter.emit(memref.MemorySpaceCast([base], [op.base_buffer.type])), *numbers]


@patterns.add
def metadata_of_base(op: ExtractStridedMetadata, rewriter: Rewriter) -> Replacement:
    """metadata (base of %m) -> base of %m, 0"""
    return [producer(op.source, ExtractStridedMetadata).base_buffer, rewriter.constant(0)]


@patterns.add
def pointer_of_view(op: memref.ExtractAlignedPointerAsIndex, rewriter: Rewriter) -> None:
    """aligned_pointer (subview %m) -> aligned_pointer %m"""
    view = op.source.owner
    if not isinstance(view, memref.SubView | memref.ReinterpretCast):
        raise NoMatch("the source is neither a subview nor a reinterpret_cast")
    rewriter.update(op, source=view.view_source)
