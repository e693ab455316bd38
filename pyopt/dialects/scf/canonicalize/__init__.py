"""Removes loops and conditionals whose course is known, and values that they carry in vain."""

from pyopt.dialects.scf.canonicalize import conditionals, flows, loops, parallel, while_loops
from pyopt.rewrite import PatternSet

patterns = PatternSet(
    loops.patterns, parallel.patterns, conditionals.patterns, while_loops.patterns, flows.patterns
)
