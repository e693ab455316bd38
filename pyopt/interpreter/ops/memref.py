"""The memref dialect."""

import math
from collections.abc import Sequence
from itertools import pairwise
from operator import mul

import pyopt.interpreter.ops.shaped  # noqa: F401 - the meanings that tensor and memref share
from pyopt.dialects import memref
from pyopt.dialects.arith.neutral import REDUCTION_OPS
from pyopt.interpreter.buffers import Buffer, storage_of
from pyopt.interpreter.indexing import evaluate_map
from pyopt.interpreter.machine import Datum, Frame, runs, runs_lanewise
from pyopt.interpreter.ops.shaped import box_of, reshaped
from pyopt.ir import DYNAMIC, AffineMap, Block, Type
from pyopt.ir.elements import ElementsAttr
from pyopt.ir.fields import join_mixed
from pyopt.ir.permutations import without
from pyopt.runtime.arrays import Array
from pyopt.runtime.constants import constant
from pyopt.runtime.dtypes import dtype_of
from pyopt.runtime.errors import CannotRun, Fault
from pyopt.runtime.layouts import row_major_strides, strided_layout

# Allocating.


@runs
def _allocate(op: memref.Allocation, frame: Frame) -> Buffer:
    type = memref.memref_type(op.result)
    shape = frame.shape(type, op.dynamic_sizes)
    buffer = Buffer.allocate(shape, storage_of(type.element), _layout_with_symbols(op, frame))
    buffer.allocation.on_heap = isinstance(op, memref.Alloc)
    return frame.machine.allocated(buffer, op)


def _layout_with_symbols(op: memref.Allocation, frame: Frame) -> memref.Layout | None:
    type, symbols = memref.memref_type(op.result), frame.integers(op.symbols)
    if (layout := strided_layout(type)) is None or not symbols:
        return layout
    if isinstance(map := type.layout, AffineMap):
        units = [[int(dim == unit) for dim in range(type.rank)] for unit in range(-1, type.rank)]
        offset, *steps = (evaluate_map(map, unit, symbols)[0] for unit in units)
        return memref.Layout(tuple(step - offset for step in steps), offset)
    offset, *strides = join_mixed((layout.offset, *layout.strides), symbols)
    return memref.Layout(tuple(strides), offset)


@runs
def _deallocate(op: memref.Dealloc, frame: Frame) -> None:
    frame.buffer(op.memref).allocation.free()


@runs
def _reallocate(op: memref.Realloc, frame: Frame) -> Buffer:
    old = frame.buffer(op.source)
    shape = frame.shape(op.result.ranked_type, [op.dynamic_size] if op.dynamic_size else [])
    new = Buffer.allocate(shape, storage_of(op.result.ranked_type.element))
    kept = min(*shape, *old.shape)
    new.restrided(0, [kept], [1]).write(old.read()[:kept])
    old.allocation.free()
    return frame.machine.allocated(new, op)


@runs
def _alloca_scope(op: memref.AllocaScope, frame: Frame) -> list[Datum]:
    return frame.run_region(op.region)


@runs
def _get_global(op: memref.GetGlobal, frame: Frame) -> Buffer:
    variable, buffers = frame.machine.lookup(op, op.symbol), frame.machine.globals
    assert isinstance(variable, memref.Global)
    if variable not in buffers:
        value, type = variable.initial_value, variable.type
        if value is None:
            raise CannotRun(f"@{op.symbol} is defined in another module")
        is_set = isinstance(value, ElementsAttr)
        contents = constant(value, type) if is_set else Array.unset(type.shape, type.element)
        buffers[variable] = buffer = Buffer.holding(contents, type)
        buffer.allocation.on_heap, buffer.allocation.is_constant = False, variable.constant
    return buffers[variable]


# Reading and writing.


@runs_lanewise
def _load(op: memref.Load, frame: Frame) -> Array:
    buffer = frame.buffer(op.memref)
    return buffer.load(frame.indices(op.indices, buffer.shape))


@runs
def _store(op: memref.Store, frame: Frame) -> None:
    buffer = frame.buffer(op.memref)
    buffer.store(frame.indices(op.indices, buffer.shape), frame[op.value])


def combine(kind: str, type: Type, old: Array, new: Array, frame: Frame) -> Array:
    """One step of an atomic update, or of a reduction."""
    if kind == "assign":
        return new
    lhs, rhs = Block([type, type]).arguments
    return frame.compute(REDUCTION_OPS[kind].create(lhs, rhs), {lhs: old, rhs: new})


@runs
def _atomic_update(op: memref.AtomicRMW, frame: Frame) -> Array:
    buffer = frame.buffer(op.memref)
    indices = frame.indices(op.indices, buffer.shape)
    old = buffer.load(indices)
    buffer.store(indices, combine(op.kind, op.value.type, old, frame.array(op.value), frame))
    return old


@runs
def _generic_atomic_update(op: memref.GenericAtomicRMW, frame: Frame) -> Array:
    buffer = frame.buffer(op.memref)
    indices = frame.indices(op.indices, buffer.shape)
    old = buffer.load(indices)
    buffer.store(indices, frame.run_region(op.region, [old])[0])
    return old


@runs
def _copy(op: memref.Copy, frame: Frame) -> None:
    frame.check_shape(frame[op.source].shape, frame[op.target].shape)
    frame.buffer(op.target).write(frame.array(op.source))


@runs
def _prefetch(op: memref.Prefetch, frame: Frame) -> None:
    """Only a hint."""


# Views.


@runs
def _annotate(
    op: memref.AssumeAlignment | memref.DistinctObjects | memref.MemorySpaceCast, frame: Frame
) -> list[Datum]:
    return frame.all(op.operands)


@runs
def _cast(op: memref.Cast, frame: Frame) -> Buffer:
    buffer = frame.buffer(op.source)
    frame.check_type(buffer.shape, op.result.type)
    if (layout := strided_layout(op.result.type)) and 0 not in buffer.shape:
        message = "finds the offset {actual} where it needs {needed}"
        frame.require(
            layout.offset in (buffer.offset, DYNAMIC), buffer.offset, layout.offset, message
        )
        for size, stride, needed in zip(buffer.shape, buffer.strides, layout.strides, strict=True):
            message = "finds the stride {actual} where it needs {needed}"
            frame.require(size == 1 or needed in (stride, DYNAMIC), stride, needed, message)
    return buffer


@runs
def _subview(op: memref.SubView, frame: Frame) -> Buffer:
    whole, (offsets, sizes, steps) = frame.buffer(op.source), box_of(op, frame)
    offset = whole.offset + sum(map(mul, offsets, whole.strides))
    strides = map(mul, steps, whole.strides)
    dropped = op.dropped_dims
    return whole.restrided(offset, without(sizes, dropped), without(strides, dropped))


@runs
def _reinterpret_cast(op: memref.ReinterpretCast, frame: Frame) -> Buffer:
    (offset,) = frame.integers(op.offsets)
    return frame.buffer(op.source).restrided(
        offset, frame.sizes(op.sizes), frame.integers(op.strides)
    )


@runs
def _transpose(op: memref.Transpose, frame: Frame) -> Buffer:
    buffer, permute = frame.buffer(op.source), op.permutation.select
    return buffer.restrided(buffer.offset, permute(buffer.shape), permute(buffer.strides))


@runs
def _view(op: memref.View, frame: Frame) -> Buffer:
    type, raw = op.result.ranked_type, frame.buffer(op.source)
    shape, (start,) = frame.shape(type, op.dynamic_sizes), frame.sizes([op.byte_shift])
    end = start + math.prod(shape) * dtype_of(type.element).itemsize
    frame.require(end <= raw.shape[0], raw.shape[0], end, "needs {needed} bytes of {actual}")
    return raw.reinterpreted(start, shape, type.element)


@runs
def _expand_shape(op: memref.ExpandShape, frame: Frame) -> Buffer:
    buffer, shape = frame.buffer(op.source), reshaped(op, frame)
    strides = [
        stride * inner
        for stride, group in zip(buffer.strides, op.groups, strict=True)
        for inner in row_major_strides([shape[dim] for dim in group])
    ]
    return buffer.restrided(buffer.offset, shape, strides or [1] * len(shape))


@runs
def _collapse_shape(op: memref.CollapseShape, frame: Frame) -> Buffer:
    buffer = frame.buffer(op.source)
    strides = [_merged_stride(buffer, group) for group in op.groups]
    return buffer.restrided(buffer.offset, reshaped(op, frame), strides)


def _merged_stride(buffer: Buffer, group: Sequence[int]) -> int:
    """The one stride that steps through all of these dimensions."""
    dims = [dim for dim in group if buffer.shape[dim] != 1] or [group[0]]
    for outer, inner in pairwise(dims):
        is_contiguous = buffer.strides[outer] == buffer.strides[inner] * buffer.shape[inner]
        if not is_contiguous and 0 not in buffer.shape:
            raise Fault("collapses dimensions that are not contiguous")
    return buffer.strides[dims[-1]]


@runs
def _reshape(op: memref.Reshape, frame: Frame) -> Buffer:
    buffer, shape = frame.buffer(op.source), reshaped(op, frame)
    return buffer.restrided(buffer.offset, shape, row_major_strides(shape))


@runs
def _strided_metadata(op: memref.ExtractStridedMetadata, frame: Frame) -> list[Datum]:
    buffer = frame.buffer(op.source)
    numbers = buffer.offset, *buffer.shape, *buffer.strides
    return [buffer.restrided(0, (), ()), *map(Array.of_indices, numbers)]


@runs
def _aligned_pointer(op: memref.ExtractAlignedPointerAsIndex, frame: Frame) -> Array:
    """Good for telling allocations apart, and for nothing else."""
    return Array.of_indices(frame.buffer(op.source).allocation.address)
