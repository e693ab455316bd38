"""Shrinks IR for as long as it stays interesting."""

from pyopt.workbench.reduce.search import Reduction as Reduction
from pyopt.workbench.reduce.search import Size as Size
