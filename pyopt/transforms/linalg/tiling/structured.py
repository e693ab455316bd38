"""Restricting a structured op: each indexing map says which part of its operand a tile touches."""

from collections.abc import Sequence

from pyopt.analysis.reductions import check_loop_order, ordered_loops, reduction_loops
from pyopt.dialects import affine, linalg, shaped, tensor
from pyopt.ir import AffineExpr, AffineMap, Mixed, Value
from pyopt.ir.affine import Binary, Constant, Dim, Symbol
from pyopt.ir.affine.expr import constant_of
from pyopt.ir.affine.simplify import simplify
from pyopt.ir.values import as_mixed, constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.counters import by_tile, recount
from pyopt.transforms.linalg.tiling.base import Cuts, LoopNest, Part
from pyopt.transforms.linalg.tiling.box import Span, Spans, as_box, spans_of, take, whole


class StructuredLoops(LoopNest[linalg.StructuredOp]):
    @property
    def extents(self) -> Sequence[int]:
        return self.op.static_loop_sizes

    @property
    def _indices(self) -> list[AffineExpr]:
        return [index for map in self.op.indexing_maps for index in map.results]

    def is_reduction(self, loop: int) -> bool:
        return self.op.iterator_types[loop] != linalg.PARALLEL

    def check(self, cuts: Cuts) -> None:
        super().check({})
        for index in self._indices:
            if isinstance(index, Dim):
                continue
            own = {loop: cut for loop, cut in cuts.items() if loop in index.dims}
            if any(cut.stride is None or cut.stride < 1 for cut in own.values()):
                raise Decline(f"the index `{index}` needs a constant, positive stride")
            if not _moves_with_tile(index, own):
                raise Decline(
                    f"a tile cannot reach its elements through `{index}` on a slice; compute that "
                    "index in the body, as --convert-conv2d-to-img2col=index-in-body does"
                )

    def check_order(self, loops: Sequence[int]) -> None:
        check_loop_order(self.op, loops)

    def check_concurrent(self, cuts: Cuts) -> None:
        maps = self.op.init_maps
        for loop in sorted(cuts):
            if self.is_reduction(loop) or any(loop not in map.used_dims for map in maps):
                raise Decline(
                    f"tiling is not thread safe at axis #{loop}, whose tiles write the same "
                    "elements; tile_reduction_using_forall gives each its own"
                )
        for index in (index for map in maps for index in map.results):
            # On tensors a tile writes back its whole slice, even the elements that it skips.
            may_meet = self.op.results or index.dims.intersection(reduction_loops(self.op))
            if may_meet and len(index.dims) > 1 and index.dims & cuts.keys():
                raise Decline(f"the slices that tiles write through `{index}` may overlap")

    def allows_empty_tiles(self, loop: int) -> bool:
        return all(isinstance(index, Dim) or loop not in index.dims for index in self._indices)

    def partitions_result(self, number: int, cuts: Cuts) -> bool:
        map = self.op.init_maps[number]
        return map.is_projected_permutation_with_zeros and cuts.keys() <= map.used_dims

    def reads_init(self, number: int) -> bool:
        is_covered = self.op.init_maps[number].is_permutation
        return self.op.init_arguments[number].is_used or not is_covered

    def spans_for(self, number: int, box: Spans) -> dict[int, Span]:
        map = self.op.init_maps[number]
        if not map.is_projected_permutation:
            raise Decline("the result's map is not a projected permutation")
        spans = dict(zip(map.selected_dims, box, strict=True))
        cut = {loop for loop, span in spans.items() if self.cuts(loop, span)}
        for other, running in enumerate(self.op.init_arguments):
            if running.is_used and cut & ordered_loops(self.op, other):
                raise Decline(
                    f"the slice may depend on output #{other} as earlier iterations left it"
                )
        return spans

    def domain(self, builder: Builder) -> list[Span]:
        sizes = self.op.loop_sizes(builder.before(self.op))
        return whole([affine.composed_apply(builder.before(self.op), Dim(0), [s]) for s in sizes])

    def restrict(self, rewriter: Rewriter, tile: Spans) -> Part:
        op = self.op
        slices = self.slices(rewriter, tile, range(len(op.operands)))
        operands = [slices[i].result if i in slices else each for i, each in enumerate(op.operands)]
        copy = rewriter.insert(self._on(operands, tile))
        recount(rewriter, copy, by_tile(as_box(tile)))
        return Part(copy, copy.results, list(slices.values()))

    def slices(
        self, builder: Builder, tile: Spans, positions: range
    ) -> dict[int, shaped.SliceExtraction]:
        """What a tile touches of the operands at these positions, where it varies."""
        op, lasts, maps = self.op, _last_indices(builder, tile), self.op.indexing_maps
        boxes = {
            i: _touched(builder, op.operands[i], maps[i], tile, lasts)
            for i in positions
            if maps[i].used_dims or (i in op.init_positions and op.results)
        }
        return {i: take(builder, op.operands[i], box) for i, box in boxes.items()}

    def result_box(self, builder: Builder, number: int, tile: Spans) -> Spans:
        init, map = self.op.inits[number], self.op.init_maps[number]
        return _touched(builder, init, map, tile, _last_indices(builder, tile))

    def restrict_to_slice(
        self, rewriter: Rewriter, number: int, slice: tensor.ExtractSlice
    ) -> Part:
        return self.restrict_within(rewriter, self.domain(rewriter), number, slice)

    def restrict_within(
        self, rewriter: Rewriter, domain: Spans, number: int, slice: tensor.ExtractSlice
    ) -> Part:
        spans = self.spans_for(number, spans_of(slice))
        return self.restrict(rewriter, [spans.get(loop, full) for loop, full in enumerate(domain)])

    def _on(self, operands: Sequence[Value], tile: Spans) -> linalg.StructuredOp:
        """The op on other operands; a generic one if the strides change its maps."""
        op = self.op
        maps = [
            map.with_results(_strided(index, tile) for index in map.results)
            for map in op.indexing_maps
        ]
        if maps == list(op.indexing_maps):
            return op.with_operands(operands)
        inputs, inits = operands[: len(op.inputs)], operands[len(op.inputs) :]
        return linalg.Generic.create(inputs, inits, maps, op.iterator_types, op.region.clone())


def _moves_with_tile(index: AffineExpr, cuts: Cuts) -> bool:
    """Whether element `index(offset + i)` is element `index(i)` of some slice, for every `i`."""
    if not any(cut.alignment for cut in cuts.values()):
        return True
    loops = range(max(index.dims) + 1)
    offsets = [Symbol(i) * cuts[i].alignment if i in cuts else Constant(0) for i in loops]
    moved = index.substitute([Dim(i) + offsets[i] for i in loops])
    start = index.substitute(offsets) - index.substitute([Constant(0) for _ in loops])
    return is_increasing(index) and constant_of(simplify(moved - index - start)) == 0


def is_increasing(index: AffineExpr) -> bool:
    """Whether it never falls as a loop goes on, so that the last iteration reaches furthest."""
    return all(
        part.operator == "+" or (part.operator != "mod" and (constant_of(part.rhs) or 0) > 0)
        for part in index.walk()
        if isinstance(part, Binary)
    )


def _strided(index: AffineExpr, tile: Spans) -> AffineExpr:
    """The index with the tile's strides in it. For a bare loop, the slice takes the stride."""
    if isinstance(index, Dim):
        return index
    return index.substitute([Dim(i) * (constant_int(s.stride) or 1) for i, s in enumerate(tile)])


def _last_indices(builder: Builder, tile: Spans) -> list[Mixed]:
    return [affine.composed_apply(builder, Dim(0) - 1, [span.size]) for span in tile]


def _touched(
    builder: Builder, operand: Value, map: AffineMap, tile: Spans, lasts: Sequence[Mixed]
) -> list[Span]:
    """The box of an operand's elements that a tile touches."""
    box, offsets = [], [span.offset for span in tile]
    for dim, index in enumerate(map.results):
        if not index.dims or not is_increasing(index):
            box.append(Span(0, shaped.size_of(builder, operand, dim)))
            continue
        offset = affine.composed_apply(builder, index - index.evaluate([0] * len(tile)), offsets)
        stride = as_mixed(tile[index.position].stride) if isinstance(index, Dim) else 1
        last = affine.composed_apply(builder, _strided(index, tile), lasts)
        box.append(Span(offset, affine.composed_apply(builder, Symbol(0) + 1, [last]), stride))
    return box
