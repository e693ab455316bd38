"""Folds and canonical patterns of the affine ops."""

from pyopt.dialects.affine.canonicalize import basis, control, maps, memory
from pyopt.rewrite import PatternSet

patterns = PatternSet(maps.patterns, basis.patterns, control.patterns, memory.patterns)
