"""A schedule for one CPU core that needs no script: products in blocks, and tidy loops around."""

from pyopt.cpu.blocking import block_contraction
from pyopt.cpu.streams import walk_along_rows
from pyopt.cpu.target import Target

__all__ = ["Target", "block_contraction", "walk_along_rows"]
