"""Ops without a definition, which pass through in generic form."""

from functools import cache
from types import new_class

from pyopt.ir.operation import Operation

WHOLE_PROPERTIES = ""
"""The key under which an opaque op keeps whatever stood in its `<...>`."""


class OpaqueOp(Operation):
    """Nothing is known about it, so it may do anything and hold anything."""

    is_registered = False
    has_graph_regions = True
    needs_terminators = False


@cache
def opaque_op(name: str) -> type[OpaqueOp]:
    """A class for each name, so that `type(op)` tells ops apart here as everywhere."""
    return new_class("OpaqueOp", (OpaqueOp,), {"name": name})
