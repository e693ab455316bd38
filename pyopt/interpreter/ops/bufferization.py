"""The bufferization dialect. Crossing between a tensor and a memref makes a copy."""

import numpy as np

from pyopt.dialects import bufferization
from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.machine import Frame, runs
from pyopt.runtime.arrays import Array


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


@runs
def _clone(op: bufferization.Clone, frame: Frame) -> Buffer:
    return frame.machine.allocated(Buffer.holding(frame.array(op.source), op.result.type), op)


@runs
def _dealloc_tensor(op: bufferization.DeallocTensor, frame: Frame) -> None:
    """A tensor has no memory to give back."""


@runs
def _dealloc(op: bufferization.Dealloc, frame: Frame) -> list[Array]:
    pairs = zip(op.memrefs, frame.integers(op.conditions), strict=True)
    owned = dict.fromkeys(frame.buffer(each).allocation for each, is_owned in pairs if is_owned)
    retained = [frame.buffer(each).allocation for each in op.retained]
    for allocation in owned:
        if allocation not in retained:
            allocation.free()
    return [Array(np.array(allocation in owned)) for allocation in retained]
