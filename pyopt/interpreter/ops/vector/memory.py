"""Moving vectors to and from memrefs and tensors. A lane that is masked off touches nothing."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pyopt.dialects import vector
from pyopt.dialects.vector.memory import VectorAccess
from pyopt.dialects.vector.transfers import Transfer
from pyopt.interpreter.buffers import Buffer
from pyopt.interpreter.machine import Frame, runs
from pyopt.interpreter.ops.vector.masks import mask_around
from pyopt.interpreter.ops.vector.values import fixed_shape
from pyopt.interpreter.versions import inserted
from pyopt.ir.types import shape_of
from pyopt.runtime.arrays import Array, Draft
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import Fault
from pyopt.runtime.layouts import row_major_strides


class _Lanes(NamedTuple):
    """Those of a vector that take part in an access, and the element of the base for each."""

    base: Array | Buffer
    active: Data
    positions: tuple[Data, ...]

    @staticmethod
    def of(base: Array | Buffer, active: Data, indices: Sequence[Any]) -> "_Lanes":
        return _Lanes(
            base, active, tuple(np.broadcast_to(i, active.shape)[active] for i in indices)
        )

    def read(self, otherwise: Array) -> Array:
        result, base = Draft(otherwise), self.base
        if self.active.any():
            found = base.load(self.positions) if isinstance(base, Buffer) else base[self.positions]
            result[self.active,] = found
        return result.finish()

    def write(self, value: Array) -> Array | None:
        """Gives the new tensor, if the base is one."""
        base, part = self.base, value[self.active]
        if not self.active.any():
            return None if isinstance(base, Buffer) else base
        if not self.positions:
            part = part[-1, ...]
        if isinstance(base, Buffer):
            base.store(self.positions, part)
            return None
        return inserted(part, base, self.positions)


def _lane_shape(op: VectorAccess | Transfer) -> tuple[int, ...]:
    """Where the base's elements are vectors themselves, each is one lane."""
    shape = fixed_shape(op.vector)
    return shape[: len(shape) - len(shape_of(op.base_type.element))]


def _passed_through(op: vector.TransferRead | vector.Gather, own: Array, frame: Frame) -> Array:
    passthru = op.masking_op and op.masking_op.passthru
    return frame.array(passthru) if passthru else own


# Transfers.


def _transferred(op: Transfer, frame: Frame) -> _Lanes:
    base, shape, indices = frame[op.base], _lane_shape(op), list[Any](frame.integers(op.indices))
    dims, active = op.permutation_map.dim_positions, np.ones(shape, bool)
    for lane, dim, in_bounds in zip(
        np.indices(shape, sparse=True), dims, op.in_bounds, strict=True
    ):
        if dim is not None:
            indices[dim] = indices[dim] + lane
            active &= in_bounds or indices[dim] < base.shape[dim]
    for mask in frame.array(op.mask).defined() if op.mask else None, mask_around(op, frame):
        if mask is not None:
            active &= _by_lane(mask, dims)
    lanes = _Lanes.of(base, active, indices)
    frame.check_bounds(lanes.positions, base.shape)
    return lanes


def _by_lane(mask: Data, dims: Sequence[int | None]) -> Data:
    """A transfer's mask has the order of the base, and lacks the dimensions that are broadcast."""
    used = [dim for dim in dims if dim is not None]
    mask = mask.transpose([sorted(used).index(dim) for dim in used]) if used else mask.reshape(())
    return mask[*(None if dim is None else slice(None) for dim in dims), ...]


@runs
def _transfer_read(op: vector.TransferRead, frame: Frame) -> Array:
    padding = frame.array(op.padding).broadcast(fixed_shape(op.result))
    return _transferred(op, frame).read(_passed_through(op, padding, frame))


@runs
def _transfer_write(op: vector.TransferWrite, frame: Frame) -> Array | None:
    return _transferred(op, frame).write(frame[op.value])


# Loads and stores.


def _accessed(op: VectorAccess, frame: Frame, active: Data, offsets: Data | None = None) -> _Lanes:
    """Lanes lie in a box, or else at `offsets` along the last dimension.

    That dimension may run on into the next row, but not past the last. Only a gather or a scatter
    steps over a gap between the rows of a view.
    """
    base, indices = frame[op.base], frame.integers(op.indices)
    steps = np.indices(active.shape, sparse=True) if offsets is None else [offsets.astype(np.int64)]
    strides = row_major_strides(base.shape)
    flat = np.asarray(np.dot(indices, strides), np.int64)
    for step, stride in zip(reversed(steps), reversed(strides or [1]), strict=False):
        flat = flat + step * stride
    (positions,) = _Lanes.of(base, active, [flat]).positions
    frame.check_bounds([positions], [math.prod(base.shape)])
    found = np.unravel_index(positions, base.shape) if base.shape else ()
    if isinstance(base, Buffer) and not isinstance(op, vector.Gather | vector.Scatter):
        _check_no_gap(base, indices, _Lanes.of(base, active, steps).positions, found)
    return _Lanes(base, active, found)


def _check_no_gap(
    base: Buffer, start: Sequence[int], steps: Sequence[Data], found: Sequence[Data]
) -> None:
    """Machine code goes by the strides, whatever the sizes are."""
    if len(base.shape) > 1:
        pairs = zip(reversed(steps), reversed(base.strides), strict=False)
        reached = np.dot(start, base.strides) + sum(step * stride for step, stride in pairs)
        if np.any(reached != np.dot(base.strides, found)):
            raise Fault("runs past the end of a row, into a gap of the view")


def _lanes(op: VectorAccess, frame: Frame) -> _Lanes:
    if isinstance(op, vector.Load | vector.Store):
        return _accessed(op, frame, np.ones(_lane_shape(op), bool))
    assert isinstance(op, _Masked)
    mask = frame.array(op.mask).defined()
    if isinstance(op, vector.ExpandLoad | vector.CompressStore):
        return _accessed(op, frame, mask, mask.cumsum().reshape(mask.shape) - 1)
    if isinstance(op, vector.Gather) and (outer := mask_around(op, frame)) is not None:
        mask = mask & outer
    if isinstance(op, vector.Gather | vector.Scatter):
        offsets = frame.array(op.offsets)
        offsets[mask].defined()
        return _accessed(op, frame, mask, offsets.data)
    return _accessed(op, frame, mask)


_MaskedRead = vector.MaskedLoad | vector.ExpandLoad | vector.Gather
_MaskedWrite = vector.MaskedStore | vector.CompressStore | vector.Scatter
_Masked = _MaskedRead | _MaskedWrite


@runs
def _load(op: vector.Load, frame: Frame) -> Array:
    return _lanes(op, frame).read(Array.unset(fixed_shape(op.result), op.vector_type.element))


@runs
def _masked_load(op: _MaskedRead, frame: Frame) -> Array:
    own = frame.array(op.passthru)
    otherwise = _passed_through(op, own, frame) if isinstance(op, vector.Gather) else own
    return _lanes(op, frame).read(otherwise)


@runs
def _store(op: vector.Store | _MaskedWrite, frame: Frame) -> Array | None:
    return _lanes(op, frame).write(frame[op.value])


@runs
def _type_cast(op: vector.TypeCast, frame: Frame) -> Buffer:
    type = op.result.ranked_type
    return frame.buffer(op.source).regrouped(type.shape, shape_of(type.element))
