"""The cf dialect."""

from pyopt.dialects import cf
from pyopt.interpreter.elementwise import element_width
from pyopt.interpreter.machine import Frame, Jump, runs, runs_lanewise
from pyopt.ir.interfaces import Edge
from pyopt.ir.types import to_unsigned
from pyopt.runtime.errors import Abort


@runs_lanewise
def _assert(op: cf.Assert, frame: Frame) -> None:
    if not frame.array(op.condition).defined().all():
        raise Abort(f"failed: {op.message}")


def _jump(edge: Edge, frame: Frame) -> Jump:
    return Jump(edge.target, frame.all(edge.operands))


@runs
def _branch(op: cf.Branch, frame: Frame) -> Jump:
    return _jump(op.edges[0], frame)


@runs
def _conditional_branch(op: cf.CondBranch, frame: Frame) -> Jump:
    return _jump(op.edges[0 if frame.integer(op.condition) else 1], frame)


@runs
def _switch(op: cf.Switch, frame: Frame) -> Jump:
    flag, width = frame.integer(op.flag), element_width(op.flag)
    taken = (edge for case, edge in op.cases if not to_unsigned(case - flag, width))
    return _jump(next(taken, op.edges[0]), frame)
