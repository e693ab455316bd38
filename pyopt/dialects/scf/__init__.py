"""The scf dialect: loops and conditionals whose bodies are regions."""

from pyopt.dialects.scf.conditionals import ExecuteRegion, If, IndexSwitch
from pyopt.dialects.scf.forall import Forall, InParallel
from pyopt.dialects.scf.loops import Condition, For, While
from pyopt.dialects.scf.parallel import Parallel, Reduce, ReduceReturn
from pyopt.dialects.scf.yields import Yield

__all__ = [
    "Condition",
    "ExecuteRegion",
    "For",
    "Forall",
    "If",
    "InParallel",
    "IndexSwitch",
    "Parallel",
    "Reduce",
    "ReduceReturn",
    "While",
    "Yield",
]
