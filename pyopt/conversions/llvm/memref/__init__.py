"""memref to llvm. Views that `--expand-strided-metadata` removes have no patterns here."""

from pyopt.conversions.llvm.memref import access, allocation, casts, views
from pyopt.rewrite import PatternSet

patterns = PatternSet(access.patterns, allocation.patterns, casts.patterns, views.patterns)
