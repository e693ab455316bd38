"""Elementwise fusion, and the patterns that clear its way."""

from pyopt.transforms.linalg.fusion.control import Control, InStages, always
from pyopt.transforms.linalg.fusion.elementwise import fuse_with_producer
from pyopt.transforms.linalg.fusion.sets import (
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
