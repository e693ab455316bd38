"""A transfer's permutation map becomes transposes and broadcasts around a plainer transfer."""

from typing import Any

from pyopt.dialects import vector
from pyopt.dialects.vector.builders import broadcast, transpose
from pyopt.dialects.vector.common import Extent, extents, from_extents, select_dims
from pyopt.dialects.vector.guards import require_unmasked
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.ir.permutations import inverted, permuted
from pyopt.rewrite import Builder, Decline, PatternSet, Rewriter

patterns = PatternSet()


@patterns.add
def transpose_after_read(op: vector.TransferRead, rewriter: Rewriter) -> Operation:
    """%r = vector.transfer_read ... {permutation_map = (d0, d1) -> (d1, d0)}
    ->
    %0 = vector.transfer_read ... {permutation_map = (d0, d1) -> (d0, d1)}
    %r = vector.transpose %0, [1, 0]
    """
    order = _order_in_memory(op)
    read = rewriter.emit(_with_dims(op, order, result=select_dims(op.vector_type, order)))
    return vector.Transpose.create(read, inverted(order))


@patterns.add
def transpose_before_write(op: vector.TransferWrite, rewriter: Rewriter) -> Operation:
    """vector.transfer_write %v, ... {permutation_map = (d0, d1) -> (d1, d0)}
    ->
    %0 = vector.transpose %v, [1, 0]
    vector.transfer_write %0, ... {permutation_map = (d0, d1) -> (d0, d1)}
    """
    order = _order_in_memory(op)
    return _with_dims(op, order, value=transpose(rewriter, op.value, order))


@patterns.add
def broadcast_after_read(op: vector.TransferRead, rewriter: Rewriter) -> Operation:
    """%r = vector.transfer_read ... {permutation_map = (d0, d1) -> (0, d1)}
    ->
    %0 = vector.transfer_read ... {permutation_map = (d0, d1) -> (d1)}
    %r = vector.broadcast %0
    """
    _require_plain(op)
    map, type = op.permutation_map, op.vector_type
    leading = next((dim for dim in range(type.rank) if dim not in op.broadcast_dims), type.rank)
    if not leading:
        raise Decline("the first dimension is not broadcast")
    if not is_minor_with_broadcasts(map.with_results(map.results[leading:])):
        raise Decline("the other dimensions are not the last ones of the base, in order")

    rest = list(range(leading, type.rank))
    read = rewriter.emit(_with_dims(op, rest, result=select_dims(type, rest)))
    return vector.Broadcast.create(read, type)


@patterns.add
def write_skipped_dims(op: vector.TransferWrite, rewriter: Rewriter) -> Operation:
    """vector.transfer_write %v, ... {permutation_map = (d0, d1) -> (d0)}
    ->
    %0 = vector.broadcast %v : vector<4xf32> to vector<1x4xf32>
    vector.transfer_write %0, ... {permutation_map = (d0, d1) -> (d1, d0)}
    """
    _require_plain(op)
    map = op.permutation_map
    written = sorted(map.selected_dims)
    skipped = [dim for dim in range(written[0], map.num_dims) if dim not in written]
    if not skipped:
        raise Decline("it runs along the last dimensions of the base")

    value, mask = _with_unit_dims(rewriter, op.value, len(skipped)), None
    if op.mask:
        dims = skipped + written
        order = [dims.index(dim) for dim in sorted(dims)]
        mask = transpose(rewriter, _with_unit_dims(rewriter, op.mask, len(skipped)), order)
    return op.with_fields(
        value=value,
        mask=mask,
        permutation_map=map.with_results([*(Dim(dim) for dim in skipped), *map.results]),
        in_bounds=[*[True] * len(skipped), *op.in_bounds],
    )


def is_minor_with_broadcasts(map: AffineMap) -> bool:
    """Whether it keeps the last dimensions in order, except that some results may be 0."""
    first = map.num_dims - len(map.results)
    return first >= 0 and all(at in (None, dim) for dim, at in enumerate(map.dim_positions, first))


def _require_plain(op: vector.Transfer) -> None:
    require_unmasked(op)
    if not op.permutation_map.results:
        raise Decline("the map has no results")
    if len(op.permutation_map.results) != op.vector_type.rank:
        raise Decline("the elements of the base are vectors")


def _order_in_memory(op: vector.Transfer) -> list[int]:
    """The vector's dimensions as the base's last ones lie. Broadcast ones fill the gaps."""
    _require_plain(op)
    map = op.permutation_map
    last_dims = range(map.num_dims - len(map.results), map.num_dims)
    if not set(map.selected_dims) <= set(last_dims):
        raise Decline("it does not run along the last dimensions of the base")
    spare, found = iter(op.broadcast_dims), map.dim_positions
    order = [found.index(dim) if dim in found else next(spare) for dim in last_dims]
    if order == sorted(order):
        raise Decline("the dimensions are in order already")
    return order


def _with_dims(op: vector.Transfer, dims: list[int], **fields: Any) -> Operation:
    return op.with_fields(
        permutation_map=op.permutation_map.permuted(dims),
        in_bounds=permuted(op.in_bounds, dims),
        **fields,
    )


def _with_unit_dims(builder: Builder, value: Value, count: int) -> Value:
    dims = [Extent(1)] * count + extents(value.type)
    return broadcast(builder, value, from_extents(dims, value.ranked_type.element))
