"""Tiling, fusion into loops and bubbling up slices: each restricts an op to a part of its loops.

`loops_of` says how for each kind of op. Whatever raises `Decline` does so before it edits.
"""

from pyopt.transforms.linalg.tiling.bubble_up import bubble_up_slice
from pyopt.transforms.linalg.tiling.containing import fuse_into
from pyopt.transforms.linalg.tiling.fusion import tile_and_fuse
from pyopt.transforms.linalg.tiling.kinds import is_tileable, loops_of
from pyopt.transforms.linalg.tiling.loops import Tiled, tile, tile_normalized
from pyopt.transforms.linalg.tiling.plan import Tiling
from pyopt.transforms.linalg.tiling.sweep import tile_all

__all__ = [
    "Tiled",
    "Tiling",
    "bubble_up_slice",
    "fuse_into",
    "is_tileable",
    "loops_of",
    "tile",
    "tile_all",
    "tile_and_fuse",
    "tile_normalized",
]
