"""The one op of the vector dialect that pyopt creates, for tile sizes that are scalable."""

from pyopt.dialects.vector.ops import VScale

__all__ = ["VScale"]
