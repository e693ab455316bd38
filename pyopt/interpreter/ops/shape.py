"""The shape dialect. A shape is a tensor of its sizes."""

from pyopt.dialects import shape
from pyopt.interpreter.machine import Frame, runs
from pyopt.runtime.arrays import Array
from pyopt.runtime.constants import constant


@runs
def _shape_of(op: shape.ShapeOf, frame: Frame) -> Array:
    return Array.of_indices(frame[op.source].shape)


@runs
def _const_shape(op: shape.ConstShape, frame: Frame) -> Array:
    return constant(op.shape, op.shape.type)


@runs
def _to_extent_tensor(op: shape.ToExtentTensor, frame: Frame) -> Array:
    frame.check_type(frame[op.source].shape, op.result.type)
    return frame.array(op.source)
