"""Removes loops and conditionals whose course is known, and values that they carry in vain."""

from pyopt.dialects.scf.canonicalize import casts, conditionals, flows, loops, parallel, while_loops
from pyopt.rewrite import PatternSet

patterns = PatternSet(
    loops.patterns,
    casts.patterns,
    parallel.patterns,
    conditionals.patterns,
    while_loops.patterns,
    flows.patterns,
)
