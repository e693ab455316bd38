"""Tiling, fusion into loops and bubbling up slices: each restricts an op to a part of its loops.

`tileable` says how for each kind of op. Whatever raises `Decline` does so before it edits.
"""

from pyopt.transforms.tiling.bubble_up import bubble_up_slice
from pyopt.transforms.tiling.containing import fuse_into
from pyopt.transforms.tiling.fusion import tile_and_fuse
from pyopt.transforms.tiling.kinds import is_tileable, tileable
from pyopt.transforms.tiling.loops import Tiled, Tiling, normalize, tile

__all__ = [
    "Tiled",
    "Tiling",
    "bubble_up_slice",
    "fuse_into",
    "is_tileable",
    "normalize",
    "tile",
    "tile_and_fuse",
    "tileable",
]
