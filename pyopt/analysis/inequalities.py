"""See `analysis.ranges`."""

from pyopt.analysis.ranges import Facts, is_at_most

__all__ = ["Facts", "is_at_most"]
