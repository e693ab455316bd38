"""The folds and patterns that hold for tensors and memrefs alike. Both dialects include them."""

from pyopt.dialects.shaped.canonicalize import reshapes
from pyopt.dialects.shaped.canonicalize.sizes import (
    box_with_constants,
    constant_dim,
    forgetful_cast,
    require_in_bounds,
    with_constants,
)
from pyopt.rewrite import PatternSet

__all__ = [
    "box_with_constants",
    "constant_dim",
    "forgetful_cast",
    "patterns",
    "require_in_bounds",
    "with_constants",
]

patterns = PatternSet(reshapes.patterns)
