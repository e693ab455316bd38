"""Families that general passes ask, in place of names. An op derives from those that it answers.

Effects, and whether an op may run early, are asked of every op: see `Operation`.
"""

from pyopt.ir.interfaces.branches import BranchLike, Edge
from pyopt.ir.interfaces.calls import CallableLike, CallLike
from pyopt.ir.interfaces.loops import Carried, Counter, LoopLike
from pyopt.ir.interfaces.memory import ViewLike
from pyopt.ir.interfaces.regions import Flow, RegionBranch

__all__ = [
    "BranchLike",
    "CallLike",
    "CallableLike",
    "Carried",
    "Counter",
    "Edge",
    "Flow",
    "LoopLike",
    "RegionBranch",
    "ViewLike",
]
