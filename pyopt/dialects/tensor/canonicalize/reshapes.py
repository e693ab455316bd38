"""Reshapes of tensors that vanish, or that see through their source."""

from pyopt.dialects.shaped import cast_to, collapsed_shape, static_sizes, with_constants
from pyopt.dialects.shaped.guards import forgetful_cast
from pyopt.dialects.tensor import (
    Cast,
    CollapseShape,
    Dim,
    ExpandShape,
    FromElements,
    Reshape,
    Splat,
)
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.types import TensorType, compatible_shapes
from pyopt.ir.values import constant_int
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Revised, Rewriter, fed_by, fold

patterns = PatternSet()


@fold
def reshape_of_reshape(op: Reshape) -> Folded:
    if not (first := op.source.defined_by(Reshape)):
        return None
    counts = {getattr(value.type, "size", DYNAMIC) for value in (first.source, op.result)}
    if len(counts - {DYNAMIC}) > 1:
        return None
    return Revised(source=first.source)


@fold
def reshape_to_own_sizes(op: Reshape) -> Folded:
    source = op.source
    if source.type is not op.result.type or not isinstance(source.type, TensorType):
        return None
    if source.type.rank <= 1:
        return source
    sizes = op.shape.defined_by(FromElements)
    if sizes and all(_is_size_of(size, source, dim) for dim, size in enumerate(sizes.elements)):
        return source
    return None


def _is_size_of(size: Value, tensor: Value, dim: int) -> bool:
    if query := size.defined_by(Dim):
        return query.source is tensor and constant_int(query.index) == dim
    return constant_int(size) == tensor.ranked_type.shape[dim]


@fed_by(Cast)
@patterns.add
def refine_expansion(op: ExpandShape, rewriter: Rewriter) -> Replacement:
    """expand(cast(%x : 8 to ?)) [%c2, %c4] : ?x? -> cast(expand(%x) [2, 4] : 2x4)"""
    known = forgetful_cast(op.source).source.ranked_type.shape
    sizes, shape = op.output_shape, list(op.result.ranked_type.shape)
    folded = with_constants(sizes)
    folded_shape = static_sizes(folded)
    for group, total in zip(op.groups, known, strict=True):
        for dim in group:
            if total != DYNAMIC and shape[dim] == DYNAMIC:
                sizes[dim], shape[dim] = folded[dim], folded_shape[dim]
    if sizes == op.output_shape:
        raise Decline("no dimension that the cast hides is split by a constant value")
    result = TensorType(tuple(shape), op.result.ranked_type.element)
    source = result.with_shape(collapsed_shape(shape, op.groups))
    if not compatible_shapes(source, op.source.type):
        raise Decline("the constants contradict the source's type")
    expanded = ExpandShape.create(cast_to(rewriter, op.source, source), op.groups, result, sizes)
    return Cast.create(rewriter.emit(expanded), op.result.type)


@fed_by(FromElements | Splat)
@patterns.add
def build_in_new_shape(op: CollapseShape | ExpandShape, rewriter: Rewriter) -> Replacement:
    """reshape(from_elements %a, %b) -> from_elements %a, %b, and likewise for splat"""
    source = op.source.owner
    if not isinstance(source, FromElements | Splat):
        raise Decline("the source is not made from scalars")
    if not op.source.ranked_type.is_static or not op.result.ranked_type.is_static:
        raise Decline("a size is dynamic")
    return type(source)(source.operands, [op.result.type])


@fed_by(Cast)
@patterns.add
def collapse_before_cast(op: CollapseShape, rewriter: Rewriter) -> Replacement | None:
    """collapse(cast(%x : 2x4 to ?x?)) -> cast(collapse(%x) : 8 to ?)"""
    source = forgetful_cast(op.source).source
    if CollapseShape.collapsed_type(source.ranked_type, op.groups) is op.result.type:
        rewriter.update(op, source=source)
        return None
    return Cast.create(rewriter.emit(CollapseShape.create(source, op.groups)), op.result.type)
