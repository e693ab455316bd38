"""Packing cuts some dimensions of a tensor into tiles, which become its innermost dimensions."""

from collections.abc import Sequence

from pyopt.dialects.shaped import DestinationStyle, static_sizes
from pyopt.ir import DYNAMIC, Effect, Mixed
from pyopt.ir.attribute_kinds import I64_ARRAY
from pyopt.ir.constraints import RANKED_TENSOR
from pyopt.ir.field_checks import check_mixed_list
from pyopt.ir.fields import (
    MixedOperands,
    Operand,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
)
from pyopt.ir.permutations import inverted
from pyopt.ir.rounding import ceildiv
from pyopt.ir.type_rules import derived
from pyopt.ir.types import RankedType, TensorType, compatible_sizes
from pyopt.ir.values import constant_int
from pyopt.syntax import CustomOp

_TILING = """
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` $tiles `into` $dest attr-dict `:` type($source) `->` type($dest)
"""


class Relayout(CustomOp, DestinationStyle):
    """A packed tensor has an outer dimension for each unpacked one, and then the tiles."""

    effects = Effect.NONE
    accepts_refined_operands = False
    traits = (derived("result type matches type of dest", result=lambda dest: dest),)

    source = Operand(RANKED_TENSOR)
    dest = Operand(RANKED_TENSOR)
    padding_value = OptionalOperand()
    tiles = MixedOperands("static_inner_tiles")
    outer_dims_perm = OptionalProperty[Sequence[int]](I64_ARRAY, implied=())
    inner_dims_pos = Property(I64_ARRAY)
    result = Result(RANKED_TENSOR)

    @property
    def packed_type(self) -> RankedType:
        raise NotImplementedError

    @property
    def unpacked_type(self) -> RankedType:
        raise NotImplementedError

    @property
    def outer_order(self) -> Sequence[int]:
        """For each outer dimension of the packed tensor, the unpacked one that it comes from."""
        return self.outer_dims_perm or range(self.unpacked_type.rank)

    @property
    def outer_sizes(self) -> list[int]:
        """The packed tensor's outer sizes, in the order of the unpacked dimensions."""
        return [self.packed_type.shape[i] for i in inverted(self.outer_order)]

    @property
    def tile_of(self) -> dict[int, Mixed]:
        """The size of the tiles along each unpacked dimension that has any."""
        return dict(zip(self.inner_dims_pos, self.tiles, strict=True))

    @property
    def packed_groups(self) -> list[list[int]]:
        """For each unpacked dimension, the packed ones that it becomes: the outer, and its tile."""
        groups = [[outer] for outer in inverted(self.outer_order)]
        for tile, dim in enumerate(self.inner_dims_pos, len(groups)):
            groups[dim].append(tile)
        return groups

    def reaches_last_tile(self, dim: int, size: int) -> bool:
        """Whether an unpacked dimension of this size is known to have an element in every tile."""
        count = self.outer_sizes[dim]
        [tile] = static_sizes([self.tile_of.get(dim, 1)])
        return DYNAMIC not in (size, count, tile) and count * tile - size < tile

    def verify_self(self) -> None:
        check_mixed_list(self, "tiles", "tile", len(self.tiles))
        if fault := self._find_unfit_tiling() or self._find_unfit_shape(static_sizes(self.tiles)):
            raise self.error(fault, named=False)

    def _find_unfit_tiling(self) -> str | None:
        rank, tiles, outer = self.unpacked_type.rank, self.tiles, self.outer_dims_perm or ()
        if 0 in map(constant_int, tiles):
            return "invalid zero tile factor"
        for name, positions in ("inner_dims_pos", self.inner_dims_pos), ("outer_dims_perm", outer):
            if len(set(positions) & set(range(rank))) != len(positions):
                return f"invalid {name} vector"
        if len(outer) not in (0, rank):
            return "outer_dims_perm must be a permutation or empty"
        if len(tiles) > rank:
            return (
                "tiling factors must be less than or equal to the input rank for pack "
                "or output rank for unpack"
            )
        if len(tiles) != len(self.inner_dims_pos):
            return "tiling factors must equal the number of dimensions to tile"
        if self.packed_type.rank != rank + len(tiles):
            return (
                "packed rank != (unpacked rank + num tiling factors), "
                f"got {self.packed_type.rank} != {rank + len(tiles)}"
            )
        return None

    def _find_unfit_shape(self, tiles: tuple[int, ...]) -> str | None:
        packed, outer = self.packed_type, list(self.unpacked_type.shape)
        if packed.shape[len(outer) :] != tiles:
            return (
                "mismatch in inner tile sizes specified and shaped of tiled dimension "
                "in the packed type"
            )
        for position, tile in zip(self.inner_dims_pos, tiles, strict=True):
            size = outer[position]
            outer[position] = DYNAMIC if DYNAMIC in (size, tile) else ceildiv(size, tile)
        shape = (*(outer[i] for i in self.outer_order), *tiles)
        if not compatible_sizes(shape, packed.shape):
            expected = TensorType(shape, self.unpacked_type.element)
            return f"expected '{expected}' for the packed domain value, got '{packed}'"
        return None


class Pack(Relayout, name="linalg.pack"):
    """Cuts dimensions into tiles, which become the innermost dimensions."""

    syntax = f"""
        $source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? {_TILING}
    """
    result_name = "pack"

    @property
    def packed_type(self) -> RankedType:
        return self.dest.ranked_type

    @property
    def unpacked_type(self) -> RankedType:
        return self.source.ranked_type

    def verify_self(self) -> None:
        super().verify_self()
        padding, element = self.padding_value, self.unpacked_type.element
        if padding and padding.type is not element:
            raise self.error(f"expected padding_value has '{element}' but got: '{padding.type}'")
        if not padding and self.is_known_to_pad:
            raise self.error(
                "invalid tile factor or output size provided. "
                "Only full tiles are supported when padding_value is not set"
            )

    @property
    def is_known_to_pad(self) -> bool:
        """Whether the types show that some tile is only partly filled."""
        for position, tile in self.tile_of.items():
            size = self.unpacked_type.shape[position]
            divisor = constant_int(tile) or self.outer_sizes[position]
            if divisor and DYNAMIC not in (size, divisor) and size % divisor:
                return True
        return False


class UnPack(Relayout, name="linalg.unpack"):
    """Joins the tiles of a packed tensor again."""

    syntax = f"$source {_TILING}"
    result_name = "unpack"

    padding_value = None

    @property
    def packed_type(self) -> RankedType:
        return self.source.ranked_type

    @property
    def unpacked_type(self) -> RankedType:
        return self.dest.ranked_type
