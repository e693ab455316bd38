"""Ops that treat each lane alike, and so work on scalars and on vectors of any shape."""

from collections.abc import Sequence

from pyopt.ir import Operation, Value
from pyopt.ir.traits import elementwise
from pyopt.ir.types import VectorType, element_type


def is_elementwise(op: Operation) -> bool:
    return elementwise in op.traits


def on_operands(op: Operation, operands: Sequence[Value]) -> Operation:
    """A copy of an elementwise op, whose results take the shape of these operands."""
    shape = next((each.type for each in operands if isinstance(each.type, VectorType)), None)
    elements = map(element_type, op.result_types)
    types = [shape.with_element(element) if shape else element for element in elements]
    return type(op)(operands, types, op.all_attributes, (), (), op.location)
