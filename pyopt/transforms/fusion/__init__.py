"""Elementwise fusion, and the patterns that clear its way."""

from pyopt.transforms.fusion.control import Control, InStages, always
from pyopt.transforms.fusion.elementwise import fuse_with_producer
from pyopt.transforms.fusion.sets import (
    all_patterns,
    collapsing_patterns,
    elementwise_patterns,
    expansion_patterns,
)

__all__ = [
    "Control",
    "InStages",
    "all_patterns",
    "always",
    "collapsing_patterns",
    "elementwise_patterns",
    "expansion_patterns",
    "fuse_with_producer",
]
