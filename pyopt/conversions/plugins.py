"""How a dialect from outside pyopt joins `--convert-to-llvm`."""

from pyopt.rewrite import Pattern, PatternSet
from pyopt.rewrite.patterns import PatternFunction

to_llvm_patterns = PatternSet()


def to_llvm(function: PatternFunction) -> Pattern:
    """Decorator for a pattern `(op, lowering)` that `--convert-to-llvm` then applies.

    It may make ops of the llvm dialect, and of any other that the pass lowers.
    """
    return to_llvm_patterns.add(function)
