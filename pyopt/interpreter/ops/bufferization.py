"""The bufferization dialect. Crossing between a tensor and a memref makes a copy."""

from pyopt.dialects import bufferization
from pyopt.interpreter.arrays import Array
from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.machine import Frame, runs


@runs
def _alloc_tensor(op: bufferization.AllocTensor, frame: Frame) -> Array:
    if op.copy:
        return frame.array(op.copy)
    type = op.result.ranked_type
    return Array.unset(frame.shape(type, op.dynamic_sizes), type.element)


@runs
def _to_tensor(op: bufferization.ToTensor, frame: Frame) -> Array:
    return frame.array(op.source)


@runs
def _to_buffer(op: bufferization.ToBuffer, frame: Frame) -> Buffer:
    buffer = Buffer.holding(frame[op.source], op.result.type)
    buffer.allocation.is_constant = op.read_only
    return buffer


@runs
def _materialize(op: bufferization.MaterializeInDestination, frame: Frame) -> Array | None:
    source = frame.array(op.source)
    frame.check_shape(source.shape, frame[op.dest].shape)
    if op.results:
        return source
    frame.buffer(op.dest).write(source)
    return None
