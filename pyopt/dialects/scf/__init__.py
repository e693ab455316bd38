"""The scf dialect: loops and conditionals whose bodies are regions."""

from pyopt.dialects.scf.conditionals import ExecuteRegion, If, IndexSwitch
from pyopt.dialects.scf.flow import Flow, RegionBranch, Yield
from pyopt.dialects.scf.forall import Forall, InParallel
from pyopt.dialects.scf.loops import Condition, For, While
from pyopt.dialects.scf.parallel import Parallel, Reduce, ReduceReturn

__all__ = [
    "Condition",
    "ExecuteRegion",
    "Flow",
    "For",
    "Forall",
    "If",
    "InParallel",
    "IndexSwitch",
    "Parallel",
    "Reduce",
    "ReduceReturn",
    "RegionBranch",
    "While",
    "Yield",
]
