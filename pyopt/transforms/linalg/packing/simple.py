"""Packs and unpacks that move no element, or that handle a single tile."""

from pyopt.dialects import linalg, shaped, tensor
from pyopt.dialects.shaped.grouping import infer_groups
from pyopt.ir import DYNAMIC
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter
from pyopt.transforms.linalg.packing.lowering import is_one_tile
from pyopt.transforms.tensor.reshaping import expand_to, pad_to, transposed

as_reshapes = PatternSet()
as_tiles = PatternSet()


@as_reshapes.add
def pack_as_reshape(op: linalg.Pack, rewriter: Rewriter) -> Replacement:
    """pack %a : 256 -> 8x32 -> expand_shape %a"""
    if op.padding_value:
        raise Decline("it may pad")
    if op.packed_type is op.unpacked_type and _keeps_order(op):
        return op.source
    groups = _groups(op)
    if any([op.packed_type.shape[dim] for dim in group].count(DYNAMIC) > 1 for group in groups):
        raise Decline("a tile size is dynamic")
    return expand_to(rewriter, op.source, groups, op.packed_type)


@as_reshapes.add
def unpack_as_reshape(op: linalg.UnPack, rewriter: Rewriter) -> Replacement:
    """unpack %a : 8x32 -> 256 -> collapse_shape %a"""
    if not op.packed_type.is_static or not op.unpacked_type.is_static:
        raise Decline("it may drop padding")
    if op.packed_type is op.unpacked_type and _keeps_order(op):
        return op.source
    return tensor.CollapseShape.create(op.source, _groups(op), op.unpacked_type)


def _groups(op: linalg.Relayout) -> shaped.Groups:
    if not _keeps_order(op):
        raise Decline("it reorders the elements")
    if (groups := infer_groups(op.packed_type.shape, op.unpacked_type.shape)) is None:
        raise Decline("no reshape leads from the one type to the other")
    return groups


def _keeps_order(op: linalg.Relayout) -> bool:
    rank = op.unpacked_type.rank
    cuts_last = list(op.outer_order) == [*range(rank)] and list(op.inner_dims_pos) == [rank - 1]
    shapes = op.unpacked_type.shape, shaped.static_sizes(op.tiles)
    is_line = all(sum(size != 1 for size in shape) <= 1 for shape in shapes)
    return cuts_last or is_line or is_one_tile(op)


@as_tiles.add
def pack_one_tile(op: linalg.Pack, rewriter: Rewriter) -> Replacement:
    """pack %a : 5x1 -> 1x1x2x8 -> insert_slice (transpose (pad %a : 8x2))"""
    _check_one_tile(op)
    tiles = {dim: as_mixed(tile) for dim, tile in op.tile_of.items()}
    untiled = [dim for dim in range(op.unpacked_type.rank) if dim not in tiles]
    is_reordered = [dim for dim in op.outer_order if dim not in tiles] != untiled
    if is_reordered and set(op.outer_sizes) != {1}:
        raise Decline("it also reorders outer dimensions")
    if DYNAMIC in op.outer_sizes or any(op.unpacked_type.shape[dim] == DYNAMIC for dim in untiled):
        raise Decline("an outer size is dynamic")

    source, shape = op.source, op.unpacked_type.shape
    if op.padding_value:
        full = [tiles.get(dim, size) for dim, size in enumerate(shape)]
        source = pad_to(rewriter, source, full, op.padding_value)
    sizes = [*(shape[dim] for dim in untiled), *tiles.values()]
    tile = transposed(rewriter, source, sizes, [*untiled, *tiles])
    box = shaped.corner_of([*op.packed_type.shape[: len(shape)], *tiles.values()])
    return tensor.InsertSlice.create(tile, op.dest, *box)


@as_tiles.add
def unpack_one_tile(op: linalg.UnPack, rewriter: Rewriter) -> Replacement:
    """unpack %a : 1x1x2x8 -> 5x1 -> insert_slice (extract_slice (transpose (extract_slice %a)))"""
    _check_one_tile(op)
    outer = [shaped.size_of(rewriter, op.source, dim) for dim in range(op.unpacked_type.rank)]
    kept = {dim: size for dim, size in zip(op.outer_order, outer, strict=True) if size != 1}
    kept |= op.tile_of  # for each dimension of the tile, in its order, the size
    type = op.packed_type.with_shape(shaped.static_sizes(kept.values()))
    box = shaped.corner_of([*outer, *op.tiles])
    tile = rewriter.emit(tensor.ExtractSlice.create(op.source, *box, type))
    dims = sorted(kept)
    order = [list(kept).index(dim) for dim in dims]
    ordered = transposed(rewriter, tile, [kept[dim] for dim in dims], order)
    sizes = {dim: shaped.size_of(rewriter, op.dest, dim) for dim in dims}
    box = shaped.corner_of(list(sizes.values()))
    part = rewriter.emit(tensor.ExtractSlice.create(ordered, *box))
    box = shaped.corner_of([sizes.get(dim, 1) for dim in range(len(outer))])
    return tensor.InsertSlice.create(part, op.dest, *box)


def _check_one_tile(op: linalg.Relayout) -> None:
    if any(op.outer_sizes[dim] != 1 for dim in op.inner_dims_pos):
        raise Decline("a dimension may have several tiles")
