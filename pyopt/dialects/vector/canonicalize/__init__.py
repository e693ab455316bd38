"""The folds and canonical patterns of vector, by topic."""

from pyopt.dialects.vector.canonicalize import (
    casts,
    elements,
    extracts,
    inserts,
    masks,
    memory,
    rearrangements,
    reductions,
    slices,
    transfers,
)
from pyopt.rewrite import PatternSet

_TOPICS = (
    extracts, inserts, masks, slices, casts, rearrangements, elements, reductions,
    memory, transfers,
)  # fmt: skip

patterns = PatternSet(*(topic.patterns for topic in _TOPICS))
