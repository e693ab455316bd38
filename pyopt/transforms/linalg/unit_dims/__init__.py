"""Removes loops that run once and dimensions of size 1, then tidies the reshapes between ops."""

from pyopt.transforms.linalg.unit_dims.sweep import fold_unit_extent_dims

__all__ = ["fold_unit_extent_dims"]
