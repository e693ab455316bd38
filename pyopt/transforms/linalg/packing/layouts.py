"""How a pack or an unpack arranges a tensor, as a value that can be permuted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from pyopt.dialects import linalg
from pyopt.ir import Mixed, Value


class PackLayout(NamedTuple):
    dims: Sequence[int]  # for each inner dimension, the unpacked one that it is a tile of
    tiles: Sequence[Mixed]
    outer: Sequence[int] = ()  # likewise for the outer dimensions; empty if they keep their order

    @staticmethod
    def of(op: linalg.Relayout) -> PackLayout:
        return PackLayout(op.inner_dims_pos, op.tiles, op.outer_dims_perm or ())

    @property
    def tile_of(self) -> dict[int, Mixed]:
        return dict(zip(self.dims, self.tiles, strict=True))

    def permuted(self, order: Sequence[int]) -> PackLayout:
        """For the packed tensor's transpose, which must not mix outer and inner dimensions."""
        rank = len(order) - len(self.tiles)
        outer, inner = self.outer or range(rank), [dim - rank for dim in order[rank:]]
        dims, tiles = [self.dims[i] for i in inner], [self.tiles[i] for i in inner]
        return PackLayout(dims, tiles, [outer[dim] for dim in order[:rank]])

    def renamed(self, names: Sequence[int]) -> PackLayout:
        """The same packed tensor, where unpacked dimension `i` has become `names[i]`."""
        outer = [names[dim] for dim in self.outer or range(len(names))]
        return PackLayout([names[dim] for dim in self.dims], self.tiles, outer)

    def pack(self, source: Value, dest: Value, padding: Value | None = None) -> linalg.Pack:
        return linalg.Pack.build(source=source, padding_value=padding, **self._parts(dest))

    def unpack(self, source: Value, dest: Value) -> linalg.UnPack:
        return linalg.UnPack.build(source=source, **self._parts(dest))

    def _parts(self, dest: Value) -> dict[str, Any]:
        order = {"inner_dims_pos": self.dims, "outer_dims_perm": self.outer or None}
        return {"dest": dest, "tiles": self.tiles, "result": dest.type, **order}
