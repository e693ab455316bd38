"""Folds and canonical patterns of the affine ops."""

from pyopt.dialects.affine.canonicalize import maps
from pyopt.rewrite import PatternSet

patterns = PatternSet(maps.patterns)
