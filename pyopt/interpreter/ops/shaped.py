"""What the tensor and memref dialects share."""

import math

from pyopt.dialects import shaped
from pyopt.interpreter.machine import Frame, runs
from pyopt.ir import Mixed, Value
from pyopt.runtime.arrays import Array
from pyopt.runtime.errors import Fault


@runs
def _rank(op: shaped.Rank, frame: Frame) -> Array:
    return Array.of_indices(len(frame[op.source].shape))


@runs
def _dim(op: shaped.Dim, frame: Frame) -> Array:
    shape, dim = frame[op.source].shape, frame.integer(op.index)
    if not 0 <= dim < len(shape):
        raise Fault(f"asks for dimension {dim} of a value of rank {len(shape)}")
    return Array.of_indices(shape[dim])


def _slice_fields(op: shaped.Slice) -> tuple[shaped.Box, list[Mixed], Value]:
    return op.box, op.kept_sizes, op.whole


def box_of(op: shaped.Slice, frame: Frame) -> tuple[list[int], list[int], list[int]]:
    """The offsets, sizes and strides, once they are known to lie within the whole."""
    (offsets, sizes, strides), _, whole = frame.machine.once(_slice_fields, op)
    box = frame.integers(offsets), frame.integers(sizes), frame.integers(strides)
    shape = frame[whole].shape
    dims = zip(*box, shape, strict=True)
    if all(step > 0 and 0 <= at <= at + (n - 1) * step < size for at, n, step, size in dims):
        frame.machine.size_checks += 2 * len(shape)  # the usual case, in which all below would pass
    elif 0 not in frame.sizes(box[1]):
        ends = [(first, first + (n - 1) * step) for first, n, step in zip(*box, strict=True)]
        frame.check_bounds(ends, shape)
    return box


def part_shape(op: shaped.Slice, frame: Frame) -> list[int]:
    return frame.integers(frame.machine.once(_slice_fields, op)[1])


def reshaped(op: shaped.Collapse | shaped.Expand | shaped.Reshape, frame: Frame) -> list[int]:
    """The shape of the result, once it is known to hold the source's elements."""
    source, message = frame[op.source].shape, "is to make {needed} elements out of {actual}"
    if isinstance(op, shaped.Collapse):
        shape = [math.prod(source[dim] for dim in group) for group in op.groups]
    elif isinstance(op, shaped.Expand):
        shape = frame.sizes(op.output_shape)
        for size, group in zip(source, op.groups, strict=True):
            needed = math.prod(shape[dim] for dim in group)
            frame.require(size == needed, size, needed, message)
    else:
        shape = frame.sizes(frame.array(op.shape).defined().tolist())
    count, needed = math.prod(source), math.prod(shape)
    frame.require(count == needed, count, needed, message)
    frame.check_type(shape, op.result.type)
    return shape
