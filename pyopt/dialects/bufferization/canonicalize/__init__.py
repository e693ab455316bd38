"""The folds and canonical patterns of the bufferization dialect."""

from pyopt.dialects.bufferization.canonicalize import clones, crossings, deallocs
from pyopt.rewrite import PatternSet

patterns = PatternSet(crossings.patterns, clones.patterns, deallocs.patterns)
