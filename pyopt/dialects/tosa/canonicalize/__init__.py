"""The folds and canonical patterns of tosa, by topic."""

from pyopt.dialects.tosa.canonicalize import elementwise, layout, windows
from pyopt.rewrite import PatternSet

patterns = PatternSet(elementwise.patterns, layout.patterns, windows.patterns)
