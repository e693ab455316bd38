"""A constant decides which region runs."""

from pyopt.dialects.scf import Condition, If, IndexSwitch, While
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.interfaces.control import Constants, Destinations, destinations


@destinations
def of_if(op: If, constants: Constants) -> Destinations:
    if not isinstance(condition := constants[0], IntegerAttr):
        return None
    return [op.then_block if condition.value else op.else_block]


@destinations
def of_switch(op: IndexSwitch, constants: Constants) -> Destinations:
    selector = constants[0]
    return [op.region_for(selector.value).entry] if isinstance(selector, IntegerAttr) else None


@destinations
def of_condition(op: Condition, constants: Constants) -> Destinations:
    if not isinstance(condition := constants[0], IntegerAttr) or not isinstance(op.parent, While):
        return None
    return [op.parent.after.entry if condition.value else None]
