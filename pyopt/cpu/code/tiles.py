"""A nest as fast libraries compute a product: blocks in the cache, and tiles in registers.

    for each block of columns:
      for each few rows, and each panel of the block:
        tile = init
        for k: tile += outerproduct(left[those rows, k], packed[panel, k])
        output[those rows, panel] = epilogue(tile)

The rows of a convolution are its pixels, and the left factor is read where it lies: img2col with no
copy. A pooling or a depthwise convolution runs the same loops with another step, and an
elementwise op with none.
"""

from collections.abc import Mapping, Sequence

from pyopt.cpu.code.lanes import Lanes, Point, Resolver, in_vectors
from pyopt.cpu.code.nests import Access, Nest, estimate
from pyopt.cpu.code.plan import Tiles
from pyopt.cpu.code.scope import Scope
from pyopt.dialects import memref, vector
from pyopt.dialects.vector.builders import extract, fill, poison
from pyopt.ir import Mixed, Value
from pyopt.ir.elements import element_bytes
from pyopt.ir.permutations import permuted
from pyopt.ir.rounding import ceildiv
from pyopt.ir.types import VectorType

Counters = Mapping[int, Mixed]

_UNROLLED = 3  # steps of an inner reduced loop that are not worth a branch
_CACHE_LINE = 64


class TileEmitter:
    def __init__(self, nest: Nest, plan: Tiles, resolve: Resolver) -> None:
        self.nest, self.plan, self.resolve = nest, plan, resolve
        self.column = nest.rank - 1
        self.batch = [loop for loop in range(self.column) if loop not in plan.row_loops]
        self.row_sizes = permuted(nest.sizes, plan.row_loops)

    def emit(self, scope: Scope, is_spread: bool) -> None:
        nest, plan = self.nest, self.plan
        if not nest.rank:
            self._tile(scope, [{}], None, 0)
            return
        blocks = scope.count_of(nest.sizes[self.column], plan.block)
        tiles = scope.count_of(scope.multiply(*self.row_sizes), plan.height)
        scope.grid([*permuted(nest.sizes, self.batch), blocks, tiles], self._strip, is_spread)

    def _strip(self, scope: Scope, counters: list[Mixed]) -> None:
        """A few rows of one block. Past the last row a tile repeats that, so nothing is masked."""
        *batch, block, tile = counters
        plan, columns = self.plan, self.nest.sizes[self.column]
        count, rows = scope.multiply(*self.row_sizes), []
        for offset in range(plan.height):
            row = scope.add(scope.multiply(tile, plan.height), offset)
            if offset and not (isinstance(count, int) and (count - 1) % plan.height >= offset):
                row = scope.minimum(row, scope.subtract(count, 1))
            digits = scope.unravel(row, self.row_sizes)
            rows.append(dict(zip([*self.batch, *plan.row_loops], [*batch, *digits], strict=True)))
        start = scope.multiply(block, plan.block)
        stop = scope.add(start, scope.extent(start, plan.block, columns))

        def panel(scope: Scope, column: Mixed, lanes: Lanes, _: object) -> None:
            self._tile(scope, [{**row, self.column: column} for row in rows], lanes, tile)

        in_vectors(scope, Lanes(self.column, plan.width), columns, (start, stop), panel)

    def _tile(
        self, scope: Scope, rows: Sequence[Counters], lanes: Lanes | None, number: Mixed
    ) -> None:
        def points(scope: Scope, depth: Counters) -> list[Point]:
            return [Point(scope, self.nest, self.resolve, {**row, **depth}, lanes) for row in rows]

        def reduce(scope: Scope, depth: Counters, sums: Sequence[Value]) -> Sequence[Value]:
            loop = self.nest.rank + len(depth)
            if loop == len(self.nest.sizes):
                here = points(scope, depth)
                self._prefetch(here[0], number)
                return self._step(here, sums)
            size = self.nest.sizes[loop]
            if isinstance(size, int) and size <= _UNROLLED and loop == len(self.nest.sizes) - 1:
                for step in range(size):
                    sums = reduce(scope, {**depth, loop: step}, sums)
                return sums
            return scope.loop(0, size, 1, lambda s, k, xs: reduce(s, {**depth, loop: k}, xs), sums)

        outside = points(scope, {})
        if not self.nest.root:
            outside[0].store()
            return
        sums: Sequence[Value] = [point.vector(point.start()) for point in outside]
        if self.plan.is_outer_product:
            type = VectorType((len(rows), *sums[0].ranked_type.shape), self.nest.sum_type)
            inits = sums
            tile = fill(scope.builder, poison(scope.builder, type), lambda row: inits[row])
            [tile] = reduce(scope, {}, [tile])
            sums = [extract(scope.builder, tile, row) for row in range(len(rows))]
        else:
            sums = reduce(scope, {}, sums)
        for point, total in zip(outside, sums, strict=True):
            point.finish(total)

    def _step(self, points: Sequence[Point], sums: Sequence[Value]) -> Sequence[Value]:
        if not self.plan.is_outer_product:
            return [point.step(so_far) for point, so_far in zip(points, sums, strict=True)]
        assert self.nest.reduction and self.nest.reduction.product
        first, builder = points[0], points[0].scope.builder
        left, right = self.nest.reduction.product.operands
        if isinstance(first.factor(left).type, VectorType):
            left, right = right, left
        scalars = [point.factor(left) for point in points]
        column = vector.FromElements.create(scalars, VectorType((len(points),), scalars[0].type))
        return [
            builder.emit(
                vector.OuterProduct.create(builder.emit(column), first.factor(right), sums[0])
            )
        ]

    def _prefetch(self, point: Point, tile: Mixed) -> None:
        """The next block arrives at an even pace while the tiles work on this one.

        In a burst, the fetches would wait for each other, and the multiply-adds for them.
        """
        packed = self.plan.packed and self.nest.sources[self.plan.packed]
        if (
            not isinstance(packed, Access)
            or not packed.tensor
            or self.nest.columns <= self.plan.block
            or self.plan.height == 1
        ):
            return
        scope, plan, address = point.scope, self.plan, packed.address
        buffer, depth = self.resolve(packed.tensor), address.strides[self.column]
        column = point.counters[self.column]
        start = scope.multiply(scope.divide(column, plan.block), plan.block)
        columns_done = scope.add(scope.multiply(tile, plan.block), scope.subtract(column, start))
        steps_done = [scope.multiply(scope.divide(columns_done, plan.width), depth)] + [
            scope.multiply(point.counters[loop], scope.divide(address.strides[loop], plan.width))
            for loop in self.nest.depth
        ]
        tiles = -(-estimate(*self.row_sizes) // plan.height)
        line = _CACHE_LINE // element_bytes(buffer.ranked_type.element)
        pace = min(ceildiv(plan.width, tiles), line)  # in elements for each step
        next_block = {loop: point.counters[loop] for loop in self.batch}
        next_block[self.column] = scope.add(start, plan.block)
        at = scope.add(
            address.at(scope, next_block), *(scope.multiply(n, pace) for n in steps_done)
        )
        scope.builder.insert(
            memref.Prefetch.build(
                memref=buffer,
                indices=[scope.value(at)],
                is_write=False,
                locality=2,
                is_data_cache=True,
            )
        )
