"""The folds and canonical patterns of arith, by topic."""

from pyopt.dialects.arith.canonicalize import (
    bitwise,
    casts,
    comparisons,
    floats,
    integers,
    reassociation,
    select,
)
from pyopt.rewrite import PatternSet

_TOPICS = (reassociation, integers, bitwise, floats, casts, comparisons, select)

patterns = PatternSet(*(topic.patterns for topic in _TOPICS))
