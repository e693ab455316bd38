"""A tensor as a view of another. Transposing, broadcasting and reshaping a view build no op."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyopt.analysis.sizes import factors_of, same_size
from pyopt.cpu.graph.sizes import product, reshaped
from pyopt.dialects import linalg, shaped, tensor
from pyopt.ir import AffineMap, Mixed, Value
from pyopt.ir.permutations import inverted, permuted
from pyopt.ir.types import TensorType, element_type
from pyopt.rewrite import Builder


class Axis(NamedTuple):
    size: Mixed
    dim: int | None  # of the base; None where the elements just repeat


Axes = tuple[Axis, ...]


class View(NamedTuple):
    """Each dimension runs over some axes, outermost first. One of size 1 needs none.

    The base is a tensor with one dimension for each axis that has a `dim`, or else a scalar.
    """

    base: Value
    dims: tuple[Axes, ...]

    @staticmethod
    def repeating(scalar: Value, sizes: Iterable[Mixed]) -> View:
        return View(scalar, tuple((Axis(size, None),) * (size != 1) for size in sizes))

    @staticmethod
    def of(builder: Builder, value: Value, sizes: Sequence[Mixed]) -> View:
        kept = [size for size in sizes if size != 1]
        view = View.repeating(value if kept == sizes else reshaped(builder, value, kept), sizes)
        return view.held_in(view.base, range(len(kept)))

    @property
    def axes(self) -> list[Axis]:
        return [axis for axes in self.dims for axis in axes]

    @property
    def order(self) -> list[int]:
        """The axes as they lie in memory. One that repeats follows the axis before it."""
        keys = [-1]
        for axis in self.axes:
            keys.append(keys[-1] if axis.dim is None else axis.dim)
        return sorted(range(len(self.axes)), key=keys[1:].__getitem__)

    def sizes(self, dim: int) -> list[Mixed]:
        return [axis.size for axis in self.dims[dim]]

    def with_dims(self, start: int, stop: int, dims: Iterable[Iterable[Axis]]) -> View:
        return View(self.base, (*self.dims[:start], *map(tuple, dims), *self.dims[stop:]))

    def with_axes(self, base: Value, axes: Iterable[Axis]) -> View:
        """With another axis in the place of each."""
        following = iter(axes)
        return View(base, tuple(tuple(next(following) for _ in old) for old in self.dims))

    def held_in(self, base: Value, order: Iterable[int]) -> View:
        """The view of a tensor whose dimensions are these axes, in this order."""
        dims = inverted(list(order))
        return self.with_axes(base, map(Axis, (axis.size for axis in self.axes), dims))

    def stored(self, builder: Builder, order: Iterable[int]) -> View:
        """With a base that has every axis, in this order. It is a copy if need be."""
        axes = permuted(self.axes, order := list(order))
        is_tensor = isinstance(self.base.type, TensorType)
        if is_tensor and [axis.dim for axis in axes] == list(range(len(axes))):
            return self
        loops = {axis.dim: loop for loop, axis in enumerate(axes) if axis.dim is not None}
        room = tensor.Empty.create([axis.size for axis in axes], element_type(self.base.type))
        source = AffineMap.selecting(len(axes), (loops[dim] for dim in range(len(loops))))
        maps, kinds = [source, AffineMap.identity(len(axes))], [linalg.PARALLEL] * len(axes)
        copy = linalg.Generic.create([self.base], [builder.emit(room)], maps, kinds)
        builder.at_end(copy.body).insert(linalg.Yield(copy.body.arguments[:1]))
        return self.held_in(builder.emit(copy), order)

    def regrouped(self, builder: Builder, dim: int, sizes: Sequence[Mixed]) -> View:
        """With axes of these sizes along a dimension. Their product is that dimension's size."""
        dims = [axis.dim for axis in self.dims[dim]]
        if _agree(self.sizes(dim), sizes):
            return self
        if set(dims) <= {None}:
            return self.with_dims(dim, dim + 1, [[Axis(size, None) for size in sizes]])
        if (first := dims[0]) is None or dims != list(range(first, first + len(dims))):
            start = sum(map(len, self.dims[:dim]))
            run, order = range(start, start + len(dims)), self.order
            at = order.index(run[-1])
            before, after = ([n for n in part if n not in run] for part in (order[:at], order[at:]))
            order = [*before, *run, *after]
            return self.stored(builder, order).regrouped(builder, dim, sizes)
        growth = len(sizes) - len(dims)
        moved = (
            Axis(size, old if old is None or old < first else old + growth)
            for size, old in self.axes
        )
        new = map(Axis, sizes, range(first, first + len(sizes)))
        view = self.with_axes(self.base, moved).with_dims(dim, dim + 1, [new])
        held = {axis.dim: axis.size for axis in view.axes if axis.dim is not None}
        return View(reshaped(builder, self.base, map(held.__getitem__, sorted(held))), view.dims)

    def merged(self, builder: Builder, dim: int) -> View:
        """With exactly one axis along a dimension."""
        if len(self.dims[dim]) == 1:
            return self
        return self.regrouped(builder, dim, [product(builder, self.sizes(dim))])

    def expanded(self, builder: Builder, dim: int, sizes: Sequence[Mixed]) -> View:
        """With dimensions of these sizes in the place of one. Axes stay whole where they can."""
        before, axes = _peeled(self.dims[dim], sizes)
        behind, axes = _peeled(axes[::-1], sizes[len(before) :][::-1])
        after = [each[::-1] for each in reversed(behind)]
        view = self.with_dims(dim, dim + 1, [*before, axes[::-1], *after])
        middle, rest = dim + len(before), sizes[len(before) : len(sizes) - len(after)]
        if len(rest) == 1:
            return view
        view = view.regrouped(builder, middle, [size for size in rest if size != 1])
        new = iter(view.dims[middle])
        return view.with_dims(middle, middle + 1, [[] if s == 1 else [next(new)] for s in rest])

    def sliced(self, builder: Builder, dim: int, offset: Mixed, size: Mixed, stride: Mixed) -> View:
        if (offset, stride) == (0, 1) and factors_of(size) == factors_of(*self.sizes(dim)):
            return self
        view = self.merged(builder, dim)
        [(_, cut)] = view.dims[dim]
        kept = [Axis(size, cut)] * (size != 1)
        if cut is None:
            return view.with_dims(dim, dim + 1, [kept])
        held = {axis.dim: axis.size for axis in view.axes if axis.dim is not None}
        box = [(offset, size, stride) if d == cut else (0, held[d], 1) for d in sorted(held)]
        shape = list(view.base.ranked_type.shape)
        shape[cut : cut + 1] = shaped.static_sizes(axis.size for axis in kept)
        offsets, sizes, strides = zip(*box, strict=True)
        type = view.base.ranked_type.with_shape(shape)
        base = builder.emit(tensor.ExtractSlice.create(view.base, offsets, sizes, strides, type))
        moved = (Axis(s, d - 1 if d and d > cut and not kept else d) for s, d in view.axes)
        return view.with_axes(base, moved).with_dims(dim, dim + 1, [kept])


def _agree(ours: Sequence[Mixed], theirs: Sequence[Mixed]) -> bool:
    """The products are equal, so if all other sizes are, the last pair is too."""
    if len(ours) != len(theirs):
        return False
    unsure = [pair for pair in zip(ours, theirs, strict=True) if not same_size(*pair)]
    return not unsure or (len(unsure) == 1 and any(isinstance(each, Value) for each in unsure[0]))


def _peeled(axes: Axes, sizes: Iterable[Mixed]) -> tuple[list[Axes], Axes]:
    """Runs of the leading axes that make up the leading sizes, and the axes that are left."""
    runs = []
    for wanted in map(factors_of, sizes):
        products = [factors_of(*(axis.size for axis in axes[:n])) for n in range(len(axes) + 1)]
        if wanted not in products:
            break
        count = products.index(wanted)
        runs.append(axes[:count])
        axes = axes[count:]
    return runs, axes
