"""Scalars, vectors and tensors at run time: numbers, some of which may be undefined."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from pyopt.ir import Type
from pyopt.runtime.dtypes import Data, dtype_of
from pyopt.runtime.errors import CannotRun, Fault

_MAX_ELEMENTS = 1 << 40
_MAX_RANK = 30  # parts of NumPy stop at 32, and some ops add an axis


class Array:
    """Never changed once made, so that arrays may share memory. A scalar has rank 0.

    `undefined` marks the elements that are poison or were never set. It is None where there are
    none, which is the usual case and costs nothing.
    """

    __slots__ = ("data", "undefined")

    def __init__(self, data: Data, undefined: Data | None = None) -> None:
        if undefined is not None and undefined.shape != data.shape:
            data, undefined = np.broadcast_arrays(data, undefined)
        self.data = data
        self.undefined = undefined

    @staticmethod
    def of_indices(indices: Any, undefined: Data | None = None) -> Array:
        return Array(np.asarray(indices, np.int64), undefined)

    @staticmethod
    def unset(shape: Sequence[int], element: Type) -> Array:
        return Array(np.zeros((), dtype_of(element)), np.ones((), bool)).broadcast(shape)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.data.shape

    @property
    def mask(self) -> Data:
        """`undefined`, as an array in every case."""
        return np.broadcast_to(False, self.shape) if self.undefined is None else self.undefined

    def defined(self) -> Data:
        """The numbers, for a use that cannot do with undefined ones: an index, or a condition."""
        if self.undefined is not None and compact(self.undefined).any():
            raise Fault("depends on an undefined value")
        return self.data

    def count_undefined(self) -> int:
        return count_marked(self.mask)

    def undefined_along(self, axes: Sequence[int]) -> Data | None:
        """Which results of a reduction over these axes are undefined. They stay, with size 1."""
        if self.undefined is None:
            return None
        return np.asarray(self.undefined.any(tuple(axes), keepdims=True))

    def rearranged(self, move: Callable[[Data], Any]) -> Array:
        """Apply a function that moves elements without looking at them."""
        data = np.asarray(move(self.data), self.data.dtype)
        if self.undefined is None:
            return Array(data)
        undefined = np.asarray(move(self.undefined))
        return Array(data, undefined if compact(undefined).any() else None)

    def __getitem__(self, where: Any) -> Array:
        return self.rearranged(lambda data: data[where])

    def reshape(self, shape: Sequence[int]) -> Array:
        if self.data.shape == tuple(shape):
            return self
        return self.rearranged(lambda data: data.reshape(shape))

    def transpose(self, order: Sequence[int]) -> Array:
        return self.rearranged(lambda data: data.transpose(order))

    def broadcast(self, shape: Sequence[int]) -> Array:
        check_holdable(shape)
        return self.rearranged(lambda data: np.broadcast_to(data, shape))

    def compacted(self) -> Array:
        """The smallest array that broadcasts to this one."""
        return Array(
            compact(self.data), None if self.undefined is None else compact(self.undefined)
        )

    def to_numpy(self) -> Data:
        """A copy, which is a masked array if any element is undefined."""
        data = self.data.copy()
        return np.ma.masked_array(data, self.mask.copy()) if self.count_undefined() else data


class Draft:
    """A copy of an array that can be written to."""

    def __init__(self, start: Array) -> None:
        self._data = start.data.copy()
        self._undefined = None if start.undefined is None else start.undefined.copy()

    def write(self, assign: Callable[[Data, Any], None], value: Array) -> None:
        """Apply a function `(target, source)` that copies elements without looking at them."""
        assign(self._data, value.data)
        if self._undefined is None and value.undefined is not None:
            self._undefined = np.zeros(self._data.shape, bool)
        if self._undefined is not None:
            assign(self._undefined, value.mask)

    def __setitem__(self, where: tuple[Any, ...], value: Array) -> None:
        self.write(lambda target, source: target.__setitem__((*where, ...), source), value)

    @property
    def current(self) -> Array:
        """A view, which later writes will change."""
        return Array(self._data, self._undefined)

    def finish(self) -> Array:
        return self.current[...]


def concatenate(parts: Sequence[Array], axis: int = 0) -> Array:
    data = np.concatenate([part.data for part in parts], axis)
    if all(part.undefined is None for part in parts):
        return Array(data)
    return Array(data, np.concatenate([part.mask for part in parts], axis))


def select(mask: Data, chosen: Array, other: Array) -> Array:
    """Element by element. What is not picked does not matter, even if it is undefined."""
    data = np.where(mask, chosen.data, other.data)
    if chosen.undefined is None and other.undefined is None:
        return Array(data)
    return Array(data, np.where(mask, chosen.mask, other.mask))


def either(masks: Iterable[Data | None]) -> Data | None:
    """The elements that any of the masks marks."""
    present = [mask for mask in masks if mask is not None]
    return np.asarray(reduce(np.logical_or, present)) if present else None


def compact(data: Data) -> Data:
    """With size 1 on the axes along which it is broadcast, so that a splat is one element."""
    if 0 not in data.strides:
        return data
    return data[tuple(slice(None) if stride else slice(1) for stride in data.strides)]


def count_marked(mask: Data) -> int:
    once = compact(mask)
    return int(np.count_nonzero(once)) * (mask.size // max(once.size, 1))


def check_holdable(shape: Sequence[int]) -> None:
    """Refuse a shape that NumPy could not even describe."""
    if len(shape) > _MAX_RANK:
        raise CannotRun(f"a value of rank {len(shape)} has too many dimensions")
    if math.prod(size or 1 for size in shape) > _MAX_ELEMENTS:
        raise CannotRun(f"the sizes {list(shape)} are too large")
