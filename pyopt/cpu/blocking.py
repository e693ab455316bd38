"""A product as fast libraries compute it: packed blocks in the cache, and tiles in registers."""

from collections.abc import Sequence
from functools import partial

from pyopt.cpu.contraction import Contraction, as_contraction
from pyopt.cpu.nest import Position, computed, element, left_of, nest, unravel
from pyopt.cpu.plan import make_plan
from pyopt.cpu.target import Target
from pyopt.cpu.tiles import Tiles
from pyopt.dialects import linalg, shaped, tensor, vector
from pyopt.ir import AffineMap, Mixed, Value
from pyopt.ir.affine import Dim
from pyopt.ir.elements import scalar_type
from pyopt.ir.types import VectorType
from pyopt.rewrite import Builder, Replacement, Rewriter, pattern


@pattern
def block_contraction(op: linalg.StructuredOp, rewriter: Rewriter, target: Target) -> Replacement:
    """
        O[m, n] += A[m, k] * B[k, n]

    becomes

        for each block of n, and of k:
          packed[panel, k, lane] = B[k, panel * width + lane]
          for each few m, and each panel:
            tile = O[those m, panel]
            for k: tile += outerproduct(A[those m, k], packed[panel, k])
            O[those m, panel] = tile

    For a convolution, packing is img2col on one block, so the whole matrix is never written.
    Each element is summed in its old order, though with fused multiply-adds.
    """
    product = as_contraction(op)
    [init] = op.inits
    output_sizes = shaped.sizes_of(rewriter, init)
    sizes = op.loop_sizes(rewriter)
    for loop, size in zip(op.init_maps[0].selected_dims, output_sizes, strict=True):
        sizes[loop] = size
    groups = shaped.groups_of([*([loop] for loop in product.batch), product.rows, product.columns])
    if len(groups) == len(output_sizes):
        return _Blocks(rewriter, product, sizes, init, target).multiply(rewriter)
    matrices = rewriter.emit(tensor.CollapseShape.create(init, groups))
    result = _Blocks(rewriter, product, sizes, matrices, target).multiply(rewriter)
    return tensor.ExpandShape.create(result, groups, init.type, output_sizes)


class _Blocks:
    """Past the last row or column, a tile repeats that one: no read is out of bounds."""

    def __init__(
        self,
        builder: Builder,
        product: Contraction,
        sizes: Sequence[Mixed],
        output: Value,
        target: Target,
    ) -> None:
        self.product, self.sizes, self.output = product, sizes, output
        element = scalar_type(output.ranked_type.element)
        self.plan = plan = make_plan(product, shaped.static_sizes(sizes), element.width, target)
        self.tiles = Tiles(
            builder, output, VectorType((plan.tile_rows, plan.tile_columns), element)
        )
        self.inner_depths = [sizes[loop] for loop in product.depth[1:]]

    def multiply(self, builder: Builder) -> Value:
        ranges = [
            *((self.sizes[loop], 1) for loop in self.product.batch),
            (self.tiles.columns, self.plan.block_columns),
            (self.sizes[self.product.depth[0]], self.plan.block_depth),
        ]
        return nest(builder, ranges, self.output, self._block)

    def _block(self, builder: Builder, counters: Sequence[Mixed], output: Value) -> Value:
        product, plan = self.product, self.plan
        *batch, first_column, first_depth = counters
        start = dict(zip((*product.batch, product.depth[0]), (*batch, first_depth), strict=True))
        width = left_of(builder, plan.block_columns, first_column, self.tiles.columns)
        panels = computed(builder, Dim(0).ceildiv(plan.tile_columns), width)
        depth = left_of(builder, plan.block_depth, first_depth, self.sizes[product.depth[0]])
        depths = [depth, *self.inner_depths]
        packed = self._pack(builder, start, first_column, [panels, *depths, plan.tile_columns])

        def tile(builder: Builder, counters: Sequence[Mixed], output: Value) -> Value:
            row, panel = counters
            column = computed(builder, Dim(0) + Dim(1) * plan.tile_columns, first_column, panel)
            corner = list(map(builder.as_value, [*batch, row, column]))
            rows = [self._row(builder, row, i) for i in range(plan.tile_rows)]
            step = partial(self._step, start, rows, packed, panel)
            sums = self.tiles.read(builder, output, corner)
            sums = nest(builder, [(each, 1) for each in depths], sums, step)
            return self.tiles.write(builder, sums, output, corner)

        return nest(builder, [(self.tiles.rows, plan.tile_rows), (panels, 1)], output, tile)

    def _pack(
        self, builder: Builder, start: Position, first_column: Mixed, shape: Sequence[Mixed]
    ) -> Value:
        """A block of the right factor, with each panel's elements in the order of their use."""
        product, rank = self.product, len(shape)
        room = builder.emit(tensor.Empty.create(shape, self.tiles.type.element))
        # Lanes go innermost where they are neighbours in the source. Otherwise finding a column
        # takes divisions, which must stay outside the loops along it.
        is_contiguous = product.right.map.dim_positions[-1:] == product.columns
        order = range(rank) if is_contiguous else [0, *range(2, rank), 1]
        maps, iterators = [AffineMap.selecting(rank, order)], [linalg.PARALLEL] * rank
        pack = builder.insert(linalg.Generic.create([], [room], maps, iterators))
        body = builder.at_end(pack.body)
        panel, *depths, lane = (body.emit(linalg.Index.create(loop)) for loop in order)
        formula = Dim(0) + Dim(1) * self.plan.tile_columns + Dim(2)
        column = self.tiles.column(body, computed(body, formula, first_column, panel, lane))
        position = dict(self._along_depth(body, start, depths))
        position |= unravel(body, column, product.columns, self.sizes)
        body.insert(linalg.Yield([element(body, product.right, position)]))
        return pack.result

    def _row(self, builder: Builder, first: Mixed, offset: int) -> Position:
        row = self.tiles.row(builder, computed(builder, Dim(0) + offset, first))
        return unravel(builder, row, self.product.rows, self.sizes)

    def _along_depth(self, builder: Builder, start: Position, depths: Sequence[Mixed]) -> Position:
        outermost = self.product.depth[0]
        moved = computed(builder, Dim(0) + Dim(1), start[outermost], depths[0])
        return {**start, **dict(zip(self.product.depth, [moved, *depths[1:]], strict=True))}

    def _step(
        self,
        start: Position,
        rows: Sequence[Position],
        packed: Value,
        panel: Mixed,
        builder: Builder,
        depths: Sequence[Mixed],
        sums: Value,
    ) -> Value:
        here, type = self._along_depth(builder, start, depths), self.tiles.type
        elements = [element(builder, self.product.left, {**here, **row}) for row in rows]
        lefts = builder.emit(vector.FromElements(elements, [type.with_shape(type.shape[:1])]))
        place = list(map(builder.as_value, [panel, *depths, 0]))
        rights = self.tiles.load(builder, packed, place, type.with_shape(type.shape[1:]))
        return builder.emit(vector.OuterProduct.create(lefts, rights, sums))
