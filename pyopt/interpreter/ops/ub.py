"""The ub dialect."""

from pyopt.dialects import ub
from pyopt.interpreter.machine import Frame, runs
from pyopt.ir.types import TensorType, VectorType
from pyopt.runtime.arrays import Array
from pyopt.runtime.errors import CannotRun


@runs
def _poison(op: ub.Poison, frame: Frame) -> Array:
    if not isinstance(type := op.result.type, TensorType | VectorType):
        return Array.unset((), type)
    if not type.is_static:
        raise CannotRun("poison of a dynamic shape has no size")
    return Array.unset(type.shape, type.element)
