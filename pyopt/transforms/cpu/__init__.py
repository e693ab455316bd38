"""A schedule for one CPU core that needs no script: products in blocks, and tidy loops around."""

from pyopt.transforms.cpu.blocking import block_contraction
from pyopt.transforms.cpu.streams import walk_along_rows
from pyopt.transforms.cpu.target import Target

__all__ = ["Target", "block_contraction", "walk_along_rows"]
