"""The folds and patterns that hold for tensors and memrefs alike. Both dialects include them."""

from pyopt.dialects.shaped.canonicalize import reshapes, sizes  # noqa: F401 - it defines folds
from pyopt.rewrite import PatternSet

patterns = PatternSet(reshapes.patterns)
