"""A constant decides a branch."""

from pyopt.dialects.cf.branches import ManyWayBranch, TwoWayBranch
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.interfaces.control import Constants, Destinations, destinations


@destinations
def of_conditional(op: TwoWayBranch, constants: Constants) -> Destinations:
    if not isinstance(condition := constants[0], IntegerAttr):
        return None
    return [op.true_target if condition.value else op.false_target]


@destinations
def of_switch(op: ManyWayBranch, constants: Constants) -> Destinations:
    if not isinstance(flag := constants[0], IntegerAttr):
        return None
    return [edge.target for value, edge in op.cases if value == flag.value] or [op.default_target]
