"""Families that general passes ask, in place of names. An op derives from those that it answers.

Effects, and whether an op may run early, are asked of every op: see `Operation`.
"""

from pyopt.ir.interfaces.branches import BranchLike as BranchLike
from pyopt.ir.interfaces.branches import Edge as Edge
from pyopt.ir.interfaces.calls import CallableLike as CallableLike
from pyopt.ir.interfaces.calls import CallLike as CallLike
from pyopt.ir.interfaces.loops import Carried as Carried
from pyopt.ir.interfaces.loops import Counter as Counter
from pyopt.ir.interfaces.loops import ForLike as ForLike
from pyopt.ir.interfaces.loops import LoopLike as LoopLike
from pyopt.ir.interfaces.regions import Flow as Flow
from pyopt.ir.interfaces.regions import IfLike as IfLike
from pyopt.ir.interfaces.regions import RegionBranch as RegionBranch
from pyopt.ir.interfaces.regions import ReturnLike as ReturnLike
from pyopt.ir.interfaces.views import ViewLike as ViewLike
