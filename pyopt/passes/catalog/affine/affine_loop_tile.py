from collections.abc import Sequence

from pyopt.dialects import affine
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite.apply import apply_first
from pyopt.transforms.affine.tile_sizes import DEFAULT_TILE_SIZE, sizes_for_cache
from pyopt.transforms.affine.tiling import tile_nest


class AffineLoopTiling(Pass, name="affine-loop-tile"):
    """Tile each perfect nest of affine.for loops at the top of a function."""

    anchor = "func.func"

    tile_size: int = option(0, "The size for every loop")
    tile_sizes: tuple[int, ...] = option(
        (), "A size for each loop, from the outside; the rest get 4"
    )
    cache_size: int = option(512, "Without sizes, choose them for a cache of so many KiB")
    separate: bool = option(False, "Give the full tiles a copy of the nest, without minima")

    def run(self, root: Operation) -> None:
        if min(self.tile_size, self.cache_size) < 0 or any(size < 1 for size in self.tile_sizes):
            raise root.error(
                "tile sizes must be positive, and cache-size not negative", named=False
            )
        tiling = tile_nest.configured(sizing=self._sizes, separate=self.separate)
        for loop in [loop for loop in root.walk(affine.For) if loop.parent is root]:
            apply_first([tiling], loop)

    def _sizes(self, nest: Sequence[affine.For]) -> Sequence[int]:
        if self.tile_size:
            return [self.tile_size] * len(nest)
        if self.tile_sizes:
            return [*self.tile_sizes, *[DEFAULT_TILE_SIZE] * len(nest)][: len(nest)]
        return sizes_for_cache(nest, self.cache_size * 1024)
