"""Folds and canonical patterns. Of two that match the same op, the earlier is tried first."""

from pyopt.dialects.linalg.canonicalize import copies, fills, rearrangements, relayouts, shapes
from pyopt.rewrite import PatternSet

patterns = PatternSet(
    shapes.patterns, copies.patterns, fills.patterns, rearrangements.patterns, relayouts.patterns
)
