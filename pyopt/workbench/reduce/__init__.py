"""Shrinks IR for as long as it stays interesting."""

from pyopt.workbench.reduce.search import Reduction, Size

__all__ = ["Reduction", "Size"]
