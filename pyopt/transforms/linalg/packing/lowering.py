"""A pack is a pad, a reshape and a transpose; an unpack is the same in reverse."""

from typing import NamedTuple

from pyopt.dialects import affine, linalg, shaped, tensor
from pyopt.dialects.scalar import Scalar
from pyopt.dialects.shaped.grouping import groups_of
from pyopt.ir import DYNAMIC, Mixed
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.permutations import inverted, permuted
from pyopt.ir.types import ComplexType, NumberType, RankedType
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.tensor.reshaping import expand_to


class LoweredPack(NamedTuple):
    pad: tensor.Pad
    expand: tensor.ExpandShape | None = None
    transpose: linalg.Transpose | None = None


class LoweredUnPack(NamedTuple):
    empty: tensor.Empty | None
    transpose: linalg.Transpose | None
    collapse: tensor.CollapseShape | None
    slice: tensor.ExtractSlice


class _StripMined(NamedTuple):
    """The packed tensor with each tile moved next to its outer dimension, in the unpacked order."""

    order: list[int]  # for each of its dimensions, the packed one
    groups: shaped.Groups  # those that make up each unpacked dimension
    type: RankedType

    @staticmethod
    def of(op: linalg.Relayout) -> "_StripMined":
        runs = op.packed_groups
        order = [dim for run in runs for dim in run]
        shape = [op.packed_type.shape[dim] for dim in order]
        return _StripMined(order, groups_of(runs), op.packed_type.with_shape(shape))

    @property
    def collapsed_type(self) -> RankedType:
        return tensor.CollapseShape.collapsed_type(self.type, self.groups)


def lower_pack(op: linalg.Pack, rewriter: Rewriter, as_slice: bool = True) -> LoweredPack:
    """pack %a : 7x8 -> 2x8x4 -> transpose (expand_shape (pad %a : 8x8) : 2x4x8)

    With `as_slice`, a pack that only pads is inserted into its destination instead.
    """
    element, mined = op.packed_type.element, _StripMined.of(op)
    if op.unpacked_type.element is not element:
        raise Decline("the source and the destination have different elements")
    if not op.padding_value and not isinstance(element, NumberType | ComplexType):
        raise Decline(f"there is no padding value, and '{element}' has no zero")

    pad = _pad_to_whole_tiles(op, rewriter, mined.collapsed_type)
    padded = shaped.cast_to(rewriter, pad.result, mined.collapsed_type)
    fits = shaped.rank_reduction(op.packed_type.shape, mined.collapsed_type.shape) is not None
    if as_slice and is_one_tile(op) and fits:
        box = shaped.corner_of(shaped.sizes_of(rewriter, op.dest))
        rewriter.replace(op, tensor.InsertSlice.create(padded, op.dest, *box))
        return LoweredPack(pad)
    if DYNAMIC in shaped.static_sizes(op.tiles):
        sizes = permuted(shaped.sizes_of(rewriter, op.dest), mined.order)
        expand = rewriter.insert(tensor.ExpandShape.create(padded, mined.groups, mined.type, sizes))
    else:
        expand = expand_to(rewriter, padded, mined.groups, mined.type)
    transpose = linalg.Transpose.create(expand.result, op.dest, inverted(mined.order))
    rewriter.replace(op, transpose)
    return LoweredPack(pad, expand, transpose)


def _pad_to_whole_tiles(op: linalg.Pack, builder: Builder, type: RankedType) -> tensor.Pad:
    low, high, outer_dims = [0] * type.rank, list[Mixed]([0] * type.rank), inverted(op.outer_order)
    for dim, tile in op.tile_of.items():
        size = shaped.size_of(builder, op.source, dim)
        count = shaped.size_of(builder, op.dest, outer_dims[dim])
        high[dim] = affine.composed_apply(builder, Dim(0) * Symbol(0) - Dim(1), [count, size, tile])
    padding = op.padding_value or Scalar.constant(builder, 0, type.element).value
    inferred = tensor.Pad.inferred_type(op.source, low, high)
    known = type.with_shape(map(max, type.shape, inferred.shape))
    return builder.insert(tensor.Pad.create(op.source, low, high, padding, known))


def lower_unpack(op: linalg.UnPack, rewriter: Rewriter, as_slice: bool = True) -> LoweredUnPack:
    """unpack %a : 2x8x4 -> 7x8 -> copy (extract_slice (collapse_shape (transpose %a) : 8x8))

    With `as_slice`, an unpack that only drops padding is a slice of its source instead.
    """
    type, mined = op.unpacked_type, _StripMined.of(op)
    if op.packed_type.element is not type.element:
        raise Decline("the source and the destination have different elements")

    tiled = len(op.tiles)
    if as_slice and is_one_tile(op) and (tiled == type.rank or set(type.shape) == {1}):
        box = shaped.corner_of([1] * tiled + shaped.sizes_of(rewriter, op.dest))
        rewriter.replace(op, slice := tensor.ExtractSlice.create(op.source, *box, type))
        return LoweredUnPack(None, None, None, slice)
    sizes = permuted(shaped.sizes_of(rewriter, op.source), mined.order)
    empty = rewriter.insert(tensor.Empty.create(sizes, type.element))
    transpose = rewriter.insert(linalg.Transpose.create(op.source, empty.result, mined.order))
    collapse = rewriter.insert(tensor.CollapseShape.create(transpose.result, mined.groups))
    box = shaped.corner_of(shaped.sizes_of(rewriter, op.dest))
    slice = rewriter.insert(tensor.ExtractSlice.create(collapse.result, *box, type))
    rewriter.replace(op, linalg.Copy.create([slice.result], [op.dest]))
    return LoweredUnPack(empty, transpose, collapse, slice)


def is_one_tile(op: linalg.Relayout) -> bool:
    """Whether all fits in one tile whose dimensions keep their order, so that no element moves."""
    return list(op.inner_dims_pos) == list(range(len(op.tiles))) and set(op.outer_sizes) <= {1}
