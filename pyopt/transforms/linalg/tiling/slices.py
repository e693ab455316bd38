"""Moving a slice above the slices and reshapes between it and an op that could compute it."""

from collections.abc import Sequence
from functools import cache

from pyopt.dialects import affine, canonical_patterns, shaped, tensor
from pyopt.ir import DYNAMIC, Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, pattern, producer
from pyopt.transforms.linalg.tiling.box import Span, as_box, is_whole, require_plain, spans_of, take


@cache
def slice_patterns() -> PatternSet:
    canonical = (each for each in canonical_patterns() if each.roots == (tensor.ExtractSlice,))
    return PatternSet(canonical, merge_slices, slice_before_expanding, slice_before_collapsing)


@pattern
def merge_slices(op: tensor.ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice (extract_slice %t[2][8][1])[3][4][1] -> extract_slice %t[5][4][1]"""
    first = producer(op.source, tensor.ExtractSlice)
    box, inner = spans_of(first), iter(spans_of(op))
    scaled = Symbol(0) * Symbol(1)
    for dim in sorted(set(range(len(box))) - first.dropped_dims):
        (start, _, step), (offset, size, stride) = box[dim], next(inner)
        offset = affine.composed_apply(rewriter, scaled + Symbol(2), [offset, step, start])
        box[dim] = Span(offset, size, affine.composed_apply(rewriter, scaled, [stride, step]))
    return tensor.ExtractSlice.create(first.source, *as_box(box), op.result.type)


@pattern
def slice_before_expanding(op: tensor.ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice (expand_shape %t : 12 into 3x4)[1, 0][2, 4]
    -> expand_shape (extract_slice %t[4][8]) : 8 into 2x4
    """
    expand = producer(op.source, tensor.ExpandShape)
    require_plain(op)
    box, shape = spans_of(op), expand.output_shape
    for group in expand.groups:
        leading = next((i for i, dim in enumerate(group) if as_mixed(box[dim].size) != 1), None)
        inner = () if leading is None else group[leading + 1 :]
        if not all(is_whole(box[dim], op.source, dim, shape[dim]) for dim in inner):
            raise Decline("the slice is not contiguous in the reshape's source")

    extents, merged = shaped.sizes_of(rewriter, op.source), []
    for group in expand.groups:
        size: Mixed = 1
        for dim in group:
            size = affine.composed_apply(rewriter, Dim(0) * Dim(1), [size, box[dim].size])
        digits = [rewriter.as_value(box[dim].offset) for dim in group]
        offset = affine.LinearizeIndex.create(digits, [extents[dim] for dim in group], True)
        merged.append(Span(rewriter.emit(offset), size))
    collapsed = tensor.CollapseShape.collapsed_type(op.result.ranked_type, expand.groups)
    source = shaped.cast_to(rewriter, take(rewriter, expand.source, merged).result, collapsed)
    return tensor.ExpandShape.create(source, expand.groups, op.result.type, op.sizes)


@pattern
def slice_before_collapsing(op: tensor.ExtractSlice, rewriter: Rewriter) -> Replacement:
    """extract_slice (collapse_shape %t : 3x4 into 12)[4][8]
    -> collapse_shape (extract_slice %t[1, 0][2, 4]) : 2x4 into 8
    """
    collapse = producer(op.source, tensor.CollapseShape)
    require_plain(op)
    shape = collapse.source.ranked_type.shape
    box = [Span(0, 1)] * len(shape)
    for span, group in zip(spans_of(op), collapse.groups, strict=True):
        for dim, part in zip(group, _split(span, [shape[dim] for dim in group]), strict=True):
            box[dim] = part
    source = take(rewriter, collapse.source, box).result
    return tensor.CollapseShape.create(source, collapse.groups, op.result.type)


def _split(span: Span, extents: Sequence[int]) -> list[Span]:
    """The box, in these dimensions, that is a span of their product."""
    offset, size, _ = span
    if len(extents) - extents.count(1) == 1:
        return [Span(0, 1) if extent == 1 else span for extent in extents]
    if isinstance(offset, Value) or isinstance(size, Value) or DYNAMIC in extents or 0 in extents:
        raise Decline("the slice is not known to be a box in the reshape's source")
    box, is_whole_so_far = [], True
    for extent in reversed(extents):
        offset, start = divmod(offset, extent)
        length = min(size, extent)
        if not length or size % length or start + length > extent:
            raise Decline("the slice is not a box in the reshape's source")
        if is_whole_so_far and length < extent == start + length:
            raise Decline("upstream leaves a slice alone that ends where a row does")
        box.append(Span(start, length))
        is_whole_so_far &= length == extent
        size //= length
    return box[::-1]
