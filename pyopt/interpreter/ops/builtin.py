"""The builtin dialect."""

from pyopt.dialects import builtin
from pyopt.interpreter.machine import Datum, Frame, runs_lanewise
from pyopt.ir.types import IntegerType, element_type, with_element
from pyopt.runtime.arrays import Array
from pyopt.runtime.dtypes import convert
from pyopt.runtime.errors import CannotRun


@runs_lanewise
def _conversion_cast(op: builtin.UnrealizedConversionCast, frame: Frame) -> Datum | list[Datum]:
    """Only a cast that changes nothing, or only signedness, has a meaning of its own."""
    if op.operand_types == op.result_types:
        return frame.all(op.inputs)
    if len(op.inputs) == len(op.outputs) == 1:
        source, target = op.inputs[0].type, op.result.type
        old, new, value = element_type(source), element_type(target), frame[op.inputs[0]]
        are_alike = (
            isinstance(old, IntegerType) and isinstance(new, IntegerType) and old.width == new.width
        )
        if are_alike and with_element(source, new) is target and isinstance(value, Array):
            return Array(convert(value.data, new), value.undefined)
    raise CannotRun("it stands for a conversion that has not been made")
