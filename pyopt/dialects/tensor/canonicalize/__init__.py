"""The folds and canonical patterns of the tensor dialect."""

from pyopt.dialects.shaped import canonicalize as shared
from pyopt.dialects.tensor.canonicalize import casts, elements, pads, reshapes, sizes, slices
from pyopt.rewrite import PatternSet

patterns = PatternSet(
    shared.patterns,
    casts.patterns,
    elements.patterns,
    pads.patterns,
    reshapes.patterns,
    sizes.patterns,
    slices.patterns,
)
