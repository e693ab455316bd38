"""Lets loads and stores reach through a view to its source."""

import math
from collections.abc import Sequence

from pyopt.dialects import affine, memref, shaped, vector
from pyopt.dialects.affine.scope import is_valid_dim, is_valid_symbol
from pyopt.dialects.memref import memref_type
from pyopt.dialects.memref.layout import has_unit_last_stride
from pyopt.dialects.memref.metadata import known_metadata
from pyopt.dialects.shaped import dynamic_sizes
from pyopt.ir import AffineMap, Mixed, Operation, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.permutations import without
from pyopt.ir.types import shape_of
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import (
    Builder,
    Decline,
    NoMatch,
    PatternSet,
    Replacement,
    Rewriter,
    pattern,
    producer,
)
from pyopt.transforms.memref.geometry import StridedView

_RowAccess = vector.Load | vector.Store | vector.MaskedLoad | vector.MaskedStore


@pattern
def element_through_view(op: memref.Load | memref.Store, rewriter: Rewriter) -> Replacement:
    """load (subview %m[%o] [4] [2])[%i] -> load %m[%o + 2 * %i]"""
    view = _view_of(op.memref)
    indices = source_indices(rewriter, view, op.indices, in_bounds=True)
    return _rebuilt(op, memref=view.source, indices=indices)


@pattern
def affine_access_through_view(op: affine.Read | affine.Write, rewriter: Rewriter) -> Replacement:
    """affine.load (subview %m[%o] [4] [2])[%i + 1] -> affine.load %m[apply (%o + 2 * %i + 2)]"""
    view = _view_of(op.memref)
    if isinstance(op, affine.VectorLoad | affine.VectorStore):
        _require_same_rows(view, shape_of((op.results or op.operands)[0].type))
    offsets = dynamic_sizes(view.offsets) if isinstance(view, memref.SubView) else []
    factors = dynamic_sizes(view.strides) if isinstance(view, memref.SubView) else view.operands[1:]
    if not all(map(is_valid_dim, offsets)) or not all(map(is_valid_symbol, factors)):
        raise Decline("the view depends on values that an affine map may not take")
    has_sizes = view.source.ranked_type.is_static or (op.parent and op.parent.is_isolated)
    if isinstance(view, memref.CollapseShape) and not has_sizes:
        raise Decline("the sizes of the view's source would not be symbols here")
    given = list(map(rewriter.as_value, affine.composed_results(rewriter, op.map, op.indices)))
    indices = source_indices(rewriter, view, given, in_bounds=True)
    return _rebuilt(op, memref=view.source, indices=indices, map=AffineMap.identity(len(indices)))


@pattern
def rows_through_view(op: _RowAccess, rewriter: Rewriter) -> Replacement:
    """vector.load (subview %m[%o] [8] [1])[%i] -> vector.load %m[%o + %i]"""
    view = _view_of(op.base)
    _require_same_rows(view, op.vector_type.shape)
    indices = source_indices(rewriter, view, op.indices, in_bounds=False)
    return _rebuilt(op, base=view.source, indices=indices)


@pattern
def transfer_through_view(op: vector.Transfer, rewriter: Rewriter) -> Replacement:
    """transfer_read (subview %m[%o] [8] [1])[%i] -> transfer_read %m[%o + %i]"""
    view, map = _view_of(op.base), op.permutation_map
    dims, rank = _source_dims(view), view.source.ranked_type.rank
    if isinstance(view, memref.SubView):
        if op.has_out_of_bounds_dim or not view.has_unit_strides:
            raise Decline("the view has strides, or the transfer may run past its end")
    elif isinstance(view, memref.CollapseShape) or not isinstance(op, vector.TransferRead):
        raise Decline("only a read reaches through a reshape, and only through an expansion")
    elif not op.is_minor_identity or not _has_same_rows(view, [0] * len(map.results)):
        raise Decline("the vector does not lie along the last dimensions of the source")
    elif op.has_out_of_bounds_dim:
        split = {dim for group in view.groups if len(group) > 1 for dim in group}
        if split & map.used_dims:
            raise Decline("the transfer may run past the end of a split dimension")
    builder = rewriter.before(op.parent) if isinstance(op.parent, vector.Mask) else rewriter
    indices = source_indices(builder, view, op.indices, in_bounds=False)
    renamed = [Dim(dim or 0) for dim in dims]
    map = AffineMap.of(rank, [result.substitute(renamed) for result in map.results])
    return _rebuilt(op, base=view.source, indices=indices, permutation_map=map)


@pattern
def subview_of_subview(op: memref.SubView, rewriter: Rewriter) -> Replacement:
    """subview (subview %m[%a] [8] [1])[%b] [4] [1] -> subview %m[%a + %b] [4] [1]"""
    outer = producer(op.source, memref.SubView)
    if not op.has_unit_strides or not outer.has_unit_strides:
        raise Decline("one of the views has strides")
    dropped, inner_sizes = outer.dropped_dims, iter(op.sizes)
    sizes = [1 if dim in dropped else next(inner_sizes) for dim in range(len(outer.sizes))]
    offsets = list(map(as_mixed, indices_in_whole(rewriter, outer, op.offsets)))
    return op.with_fields(source=outer.source, offsets=offsets, sizes=sizes, strides=outer.strides)


def _view_of(buffer: Value) -> StridedView:
    if not isinstance(buffer.owner, StridedView):
        raise NoMatch("the buffer is no subview or reshape")
    return buffer.owner


def _rebuilt(op: Operation, **fields: object) -> Operation:
    """Discardable attributes may speak of the view, so they are left behind."""
    new = op.with_fields(**fields)
    new.attributes.clear()
    return new


def _source_dims(view: StridedView) -> list[int | None]:
    """For each dimension of the view, the one of its source in which a step is the same step."""
    if isinstance(view, memref.SubView):
        kept = without(enumerate(view.strides), view.dropped_dims)
        return [dim if constant_int(stride) == 1 else None for dim, stride in kept]
    if isinstance(view, memref.CollapseShape):
        last = len(view.groups) - 1  # the rows of a group lie end to end
        return [g[-1] if len(g) == 1 or i == last else None for i, g in enumerate(view.groups)]
    ends = {group[-1]: dim for dim, group in enumerate(view.groups)}
    return list(map(ends.get, range(view.result.ranked_type.rank)))


def _has_same_rows(view: StridedView, shape: Sequence[int]) -> bool:
    """Whether a vector along the view's last dimensions lies along its source's last ones."""
    last = reversed(range(view.source.ranked_type.rank))
    triples = zip(reversed(shape), reversed(_source_dims(view)), last, strict=False)
    fits = min(len(shape), view.result.ranked_type.rank) <= view.source.ranked_type.rank
    return fits and all(size == 1 or dim == wanted for size, dim, wanted in triples)


def _require_same_rows(view: StridedView, shape: Sequence[int]) -> None:
    ends = [view.source] if math.prod(shape) == 1 else [view.source, view.result]
    are_dense = all(has_unit_last_stride(memref_type(each)) for each in ends)
    if not are_dense or not _has_same_rows(view, shape):
        raise Decline("the vector does not lie along the last dimensions of the source")


def source_indices(
    builder: Builder, view: StridedView, indices: Sequence[Value], *, in_bounds: bool
) -> list[Value]:
    """Where in the view's source the element at these indices is."""
    if isinstance(view, memref.SubView):
        return indices_in_whole(builder, view, indices)
    if isinstance(view, memref.CollapseShape):
        return _delinearized(builder, view, indices)
    found, sizes = [], view.output_shape
    for group in view.groups:
        digits, basis = [indices[dim] for dim in group], [as_mixed(sizes[dim]) for dim in group]
        if len(group) > 1:
            digits = [builder.emit(affine.LinearizeIndex.create(digits, basis, in_bounds))]
        found += digits
    return found


def indices_in_whole(builder: Builder, view: shaped.Slice, indices: Sequence[Mixed]) -> list[Value]:
    dropped, given = view.dropped_dims, iter(indices)
    formula, found = Symbol(0) + Symbol(1) * Symbol(2), []
    for dim, (offset, stride) in enumerate(zip(view.offsets, view.strides, strict=True)):
        operands = offset, 0 if dim in dropped else next(given), stride
        found.append(builder.as_value(affine.composed_apply(builder, formula, operands)))
    return found


def _delinearized(
    builder: Builder, view: memref.CollapseShape, indices: Sequence[Value]
) -> list[Value]:
    type = memref_type(view.source)
    if not view.groups:
        return [builder.constant(0)] * type.rank
    metadata = builder.insert(memref.ExtractStridedMetadata.create(view.source))
    sizes, found = known_metadata(type, metadata.results[1:])[1:], list[Value]()
    for index, group in zip(indices, view.groups, strict=True):
        if len(group) == 1 or 0 in type.shape:
            found += [index] * len(group)
        else:
            basis = [sizes[dim] for dim in group]
            found += builder.insert(affine.DelinearizeIndex.create(index, basis)).results
    return found


patterns = PatternSet(
    element_through_view, rows_through_view, transfer_through_view, subview_of_subview
)
