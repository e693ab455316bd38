"""Copies a factor into panels, each as wide as a tile and in the order of its use."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np
from numpy.lib.stride_tricks import as_strided

from pyopt.cpu.code.nests import Access, Linear, Nest, row_major_strides
from pyopt.cpu.code.scope import Scope
from pyopt.ir import Mixed, Value
from pyopt.runtime.dtypes import Data


class Panels(NamedTuple):
    """The packed form is [batch..., panel, depth..., lane]. The last panel is padded."""

    address: Linear  # into the source, over the batch loops, the reduced ones, and then the columns
    sizes: tuple[Mixed, ...]
    batch_count: int
    width: int

    @property
    def is_static(self) -> bool:
        return all(
            isinstance(n, int) for n in (self.address.offset, *self.address.strides, *self.sizes)
        )

    def pack(self, source: Data) -> Data:
        """When compiling. It is a view where it can be."""
        offset, sizes, strides = cast(
            "tuple[int, list[int], list[int]]",
            (self.address.offset, self.sizes, self.address.strides),
        )
        flat = source.reshape(-1)
        matrices = as_strided(flat[offset:], sizes, [stride * flat.itemsize for stride in strides])
        if spare := -sizes[-1] % self.width:
            matrices = np.pad(matrices, [*[(0, 0)] * (len(sizes) - 1), (0, spare)])
        split = matrices.reshape(*sizes[:-1], -1, self.width)
        return np.moveaxis(split, -2, self.batch_count)


class Packing:
    def __init__(self, scope: Scope, nest: Nest, source: Value, width: int) -> None:
        access, column = nest.terms[source], nest.rank - 1
        assert access.tensor
        self.nest, self.source, self.tensor = nest, source, access.tensor
        batch, depth = (
            [loop for loop in loops if access.address.strides[loop] != 0]
            for loops in (range(column), nest.depth)
        )
        self.loops = [*batch, *depth, column]
        sizes = [nest.sizes[loop] for loop in self.loops]
        strides = tuple(access.address.strides[loop] for loop in self.loops)
        self.panels = Panels(
            Linear(access.address.offset, strides), tuple(sizes), len(batch), width
        )
        count = len(batch)
        shape = [*sizes[:count], scope.count_of(sizes[-1], width), *sizes[count:-1], width]
        self.size = scope.multiply(*shape)
        packed = row_major_strides(scope, shape)
        # A panel starts at a column that its width divides, so this stride finds it.
        self.strides = (*packed[:count], *packed[count + 1 : -1], scope.multiply(*sizes[count:-1]))

    def copying(self, buffer: Value) -> Nest:
        """The nest that packs when the program runs."""
        output = Access(buffer, Linear(0, self.strides), is_packed=True)
        sources = {self.source: Access(self.tensor, self.panels.address)}
        return Nest(self.panels.sizes, len(self.loops), self.source, output, sources)

    def reading(self, buffer: Value) -> Nest:
        """The old nest, with the panels in the place of the factor."""
        by_loop = dict(zip(self.loops, self.strides, strict=True))
        index = Linear(0, tuple(by_loop.get(loop, 0) for loop in range(len(self.nest.sizes))))
        sources = {**self.nest.sources, self.source: Access(buffer, index, is_packed=True)}
        return replace(self.nest, sources=sources)
