"""Removes loops and conditionals whose outcome is known, and unused values that they carry."""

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
