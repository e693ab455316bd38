"""Runs a structured op on packed operands, and rearranges the tiles of one of them."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.reductions import check_loop_order
from pyopt.dialects import affine, linalg, shaped, tensor
from pyopt.dialects.affine.scope import is_valid_symbol
from pyopt.dialects.linalg.generic import generic_like
from pyopt.dialects.linalg.shapes import indexed_shape
from pyopt.dialects.shaped import unfolded_sizes_of
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.dominance import Dominance
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.counters import recount_at_start
from pyopt.transforms.linalg.packing.layouts import PackLayout
from pyopt.transforms.linalg.padding.values import Paddings, choose_paddings, divides


class Packed(NamedTuple):
    op: linalg.Generic
    packs: Sequence[linalg.Pack]


class Transposed(NamedTuple):
    op: linalg.Generic
    pack: linalg.Pack
    unpack: linalg.UnPack | None


def check_packable(op: linalg.StructuredOp, sizes: Sequence[Mixed]) -> Paddings:
    """Declines unless `pack_operands` will succeed, and gives the values that it would pad with."""
    if not op.is_on_tensors:
        raise Decline("it does not work on tensors")
    tiles = _tiles(sizes)
    for loop, tile in tiles.items():
        if (constant_int(tile) or 0) < 0:
            raise Decline("a tile size is negative")
        if isinstance(tile, Value) and not Dominance().is_available(tile, op):
            raise Decline("a tile size is not computed before the op")
        for map in op.indexing_maps:
            if [index for index in map.results if loop in index.dims] not in ([], [Dim(loop)]):
                raise Decline(f"loop {loop} occurs in a compound index, or in two")
    extents = op.static_loop_sizes
    known = {loop: constant_int(tile) or 0 for loop, tile in tiles.items()}
    outer = [loop for loop, extent in enumerate(extents) if not 0 <= extent <= known.get(loop, 0)]
    check_loop_order(op, [*outer, *(loop for loop in tiles if known[loop] != 1)])
    growing = {loop for loop, tile in tiles.items() if not divides(tile, extents[loop])}
    paddings = choose_paddings(op, growing)
    for map, padding in zip(op.indexing_maps, paddings, strict=True):
        if padding is None and growing & map.used_dims:
            raise Decline("an operand may need padding, and its elements have no zero")
    return paddings


def pack_operands(op: linalg.StructuredOp, rewriter: Rewriter, sizes: Sequence[Mixed]) -> Packed:
    """op(%a : 32x8) -> unpack (op(pack %a : 8x8x4)), with a new inner loop for each size but 0"""
    paddings, tiles = check_packable(op, sizes), _tiles(sizes)
    inner_loops = {loop: op.num_loops + number for number, loop in enumerate(tiles)}
    rank = op.num_loops + len(tiles)
    packs: dict[int, linalg.Pack] = {}
    maps = []
    for position, (operand, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        own = [loop for loop in tiles if loop in map.used_dims]
        maps.append(AffineMap.of(rank, [*map.results, *(Dim(inner_loops[loop]) for loop in own)]))
        if own:
            layout = PackLayout([map.dim_positions.index(i) for i in own], [tiles[i] for i in own])
            dest, padding = packed_empty(rewriter, operand, layout), paddings[position]
            shape, value = indexed_shape(operand.type), None
            are_whole = (divides(tile, shape[dim]) for dim, tile in layout.tile_of.items())
            if padding and (DYNAMIC in shape or not all(are_whole)):
                value = rewriter.constant(padding, dest.ranked_type.element)
            packs[position] = rewriter.insert(layout.pack(operand, dest, value))
    operands = [packs[i].result if i in packs else each for i, each in enumerate(op.operands)]
    kinds = [*op.iterator_types, *(op.iterator_types[loop] for loop in tiles)]
    packed = rewriter.insert(generic_like(op, operands, maps, kinds))
    _recount(rewriter, packed, tiles, op.num_loops)
    results = list(packed.results)
    for number, position in enumerate(op.init_positions):
        if pack := packs.get(position):
            unpack = PackLayout.of(pack).unpack(results[number], pack.source)
            results[number] = rewriter.emit(unpack)
    rewriter.replace(op, results)
    return Packed(packed, list(packs.values()))


def _tiles(sizes: Sequence[Mixed]) -> dict[int, Mixed]:
    return {loop: size for loop, size in enumerate(sizes) if constant_int(size) != 0}


def _recount(rewriter: Rewriter, op: linalg.Generic, tiles: dict[int, Mixed], rank: int) -> None:
    symbols = shaped.dynamic_sizes(tiles.values())
    counters: list[AffineExpr] = list(map(Dim, range(rank)))
    for inner, (loop, tile) in enumerate(tiles.items(), rank):
        size = tile if isinstance(tile, int) else Symbol(symbols.index(tile))
        counters[loop] = Dim(loop) * size + Dim(inner)
    recount_at_start(rewriter, op, AffineMap.of(op.num_loops, counters, len(symbols)), symbols)


def packed_empty(builder: Builder, source: Value, layout: PackLayout) -> Value:
    """A tensor into which the source can be packed."""
    sizes = unfolded_sizes_of(builder, source)
    for dim, tile in layout.tile_of.items():
        # Composing makes a symbol of a dimension where it can, which gives upstream's order.
        divisor = Dim(1) if isinstance(tile, int) or is_valid_symbol(tile) else Symbol(0)
        sizes[dim] = affine.composed_apply(builder, Dim(0).ceildiv(divisor), [sizes[dim], tile])
    outer = [sizes[dim] for dim in layout.outer or range(len(sizes))]
    return builder.emit(tensor.Empty.create([*outer, *layout.tiles], source.ranked_type.element))


def transpose_pack(
    pack: linalg.Pack, rewriter: Rewriter, outer: Sequence[int], inner: Sequence[int]
) -> Transposed:
    """Permute the outer and the inner dimensions that a pack gives to its one user."""
    [(op, position)] = pack.result.uses
    assert isinstance(op, linalg.StructuredOp)
    unpack = None
    if position in op.init_positions and (result := op.tied_result(position)).is_used:
        if not result.has_one_use or not isinstance(unpack := result.users[0], linalg.UnPack):
            raise Decline("the packed result has another user than one linalg.unpack")
        if unpack.source is not result or len(unpack.tiles) != len(pack.tiles):
            raise Decline("the result is unpacked in another way than the init is packed")

    rank = pack.unpacked_type.rank
    order = [*(outer or range(rank)), *(rank + i for i in inner or range(len(pack.tiles)))]
    here, layout = rewriter.before(pack), PackLayout.of(pack).permuted(order)
    dest = packed_empty(here, pack.source, layout)
    new_pack = here.insert(layout.pack(pack.source, dest, pack.padding_value))
    operands, maps = list(op.operands), list(op.indexing_maps)
    operands[position] = new_pack.result
    maps[position] = maps[position].permuted(order)
    generic = rewriter.before(op).insert(generic_like(op, operands, maps, op.iterator_types))
    new_unpack = None
    if isinstance(unpack, linalg.UnPack):
        layout = PackLayout.of(unpack).permuted(order)
        new_unpack = layout.unpack(generic.tied_result(position), unpack.dest)
        rewriter.replace(unpack, new_unpack)
    for old, new in zip(op.results, generic.results, strict=True):
        rewriter.replace_uses(old, new)
    rewriter.erase(op)
    rewriter.erase(pack)
    return Transposed(generic, new_pack, new_unpack)
