"""Folds, patterns, the rewriter through which they edit, and the drivers that apply them."""

from pyopt.rewrite.apply import apply_once as apply_once
from pyopt.rewrite.builder import Builder as Builder
from pyopt.rewrite.builder import Listener as Listener
from pyopt.rewrite.conversion import Converter as Converter
from pyopt.rewrite.conversion import convert as convert
from pyopt.rewrite.cse import eliminate_common_subexpressions as eliminate_common_subexpressions
from pyopt.rewrite.folding import Folded as Folded
from pyopt.rewrite.folding import Revised as Revised
from pyopt.rewrite.folding import fold as fold
from pyopt.rewrite.folding import fold_assuming as fold_assuming
from pyopt.rewrite.greedy import GreedyConfig as GreedyConfig
from pyopt.rewrite.greedy import apply_greedily as apply_greedily
from pyopt.rewrite.greedy import apply_to_ops as apply_to_ops
from pyopt.rewrite.patterns import Decline as Decline
from pyopt.rewrite.patterns import NoMatch as NoMatch
from pyopt.rewrite.patterns import Pattern as Pattern
from pyopt.rewrite.patterns import PatternSet as PatternSet
from pyopt.rewrite.patterns import Replacement as Replacement
from pyopt.rewrite.patterns import fed_by as fed_by
from pyopt.rewrite.patterns import housekeeping as housekeeping
from pyopt.rewrite.patterns import pattern as pattern
from pyopt.rewrite.patterns import producer as producer
from pyopt.rewrite.rewriter import Rewriter as Rewriter
