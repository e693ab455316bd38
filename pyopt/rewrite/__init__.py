"""Folds, patterns, the rewriter through which they edit, and the drivers that apply them."""

from pyopt.rewrite.apply import apply_once
from pyopt.rewrite.builder import Builder, Listener
from pyopt.rewrite.conversion import Converter, convert
from pyopt.rewrite.cse import eliminate_common_subexpressions
from pyopt.rewrite.folding import Folded, Revised, fold, fold_assuming
from pyopt.rewrite.greedy import GreedyConfig, apply_greedily, apply_to_ops
from pyopt.rewrite.patterns import (
    Decline,
    NoMatch,
    Pattern,
    PatternSet,
    Replacement,
    fed_by,
    housekeeping,
    pattern,
    producer,
)
from pyopt.rewrite.rewriter import Rewriter

__all__ = [
    "Builder",
    "Converter",
    "Decline",
    "Folded",
    "GreedyConfig",
    "Listener",
    "NoMatch",
    "Pattern",
    "PatternSet",
    "Replacement",
    "Revised",
    "Rewriter",
    "apply_greedily",
    "apply_once",
    "apply_to_ops",
    "convert",
    "eliminate_common_subexpressions",
    "fed_by",
    "fold",
    "fold_assuming",
    "housekeeping",
    "pattern",
    "producer",
]
