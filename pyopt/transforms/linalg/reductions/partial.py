"""Tiles reduction loops so that tiles accumulate side by side, and merges after the loop."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyopt.analysis.reductions import reduction_loops
from pyopt.dialects import affine, linalg, shaped, tensor
from pyopt.dialects.linalg.structured import empty_body
from pyopt.ir import Mixed, Value
from pyopt.ir.affine import Dim, Symbol
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.counters import by_tile, recount
from pyopt.transforms.linalg.reductions.combiners import Combiner, combiners_for_parts
from pyopt.transforms.linalg.tiling.box import Span, Spans, as_box
from pyopt.transforms.linalg.tiling.loops import loop_builder, yield_parts
from pyopt.transforms.linalg.tiling.plan import Tiling, make_plan
from pyopt.transforms.linalg.tiling.structured import StructuredLoops


class TiledReduction(NamedTuple):
    fills: Sequence[linalg.Fill]
    partial: linalg.StructuredOp
    merges: Sequence[linalg.Reduce]
    loop: LoopLike


def tile_reduction(
    op: linalg.StructuredOp, rewriter: Rewriter, tiling: Tiling, loops: Sequence[int] = ()
) -> TiledReduction:
    """Each output gains a dimension for each of these reduction loops, by default for all.

    Under `scf.for` it has a place for each iteration of a tile, under `scf.forall` for each tile.
    """
    nest = StructuredLoops(op)
    sizes, split = _plan(nest, tiling, loops)
    combiners = combiners_for_parts(op, split)

    rewriter = rewriter.after(op)
    domain = nest.domain(rewriter)
    build_loops = loop_builder(rewriter, nest, domain, sizes, tiling)
    extents = [span.size for span in domain]
    for loop in split:
        if tiling.parallel and not tiling.counts_threads:
            operands = [extents[loop], sizes[loop]]
            extents[loop] = affine.composed_apply(rewriter, Symbol(0).ceildiv(Symbol(1)), operands)
        else:
            extents[loop] = sizes[loop]
    layouts = [[*map.dim_positions, *split] for map in op.init_maps]
    fills = []
    for init, layout, combiner in zip(op.inits, layouts, combiners, strict=True):
        shape = _sizes(rewriter, init, layout, extents)
        empty = tensor.Empty.create(shape, init.ranked_type.element)
        fills.append(combiner.start(rewriter, rewriter.emit(empty)))

    outer, spans = build_loops([fill.result for fill in fills])
    tile = [spans.get(loop, full) for loop, full in enumerate(domain)]
    body = rewriter.before(outer[-1].regions[0].entry.terminator)
    variables = (counter.variable for each in outer for counter in each.counters())
    counters = dict(zip(sizes, variables, strict=True))

    def places() -> list[Spans]:
        own = {i: _place(body, tile[i], counters[i], sizes[i], tiling) for i in split}
        spans = dict(enumerate(tile)) | own
        return [[Span(0, 1) if i is None else spans[i] for i in layout] for layout in layouts]

    carried = [each.argument for each in outer[-1].carried()]
    inits: dict[Value, Spans] = dict(zip(carried, places(), strict=True))
    partial = _partial_op(body, nest, tile, inits, split, tiling)
    yield_parts(body, outer[-1], partial.results, places())
    merges = [
        _merge(rewriter, *each) for each in zip(outer[0].results, op.inits, combiners, strict=True)
    ]
    rewriter.replace(op, [merge.result for merge in merges])
    return TiledReduction(fills, partial, merges, outer[0])


def _plan(
    nest: StructuredLoops, tiling: Tiling, loops: Sequence[int]
) -> tuple[Mapping[int, Mixed], list[int]]:
    """The tile size of each tiled loop, and which of these loops are split."""
    op, reductions = nest.op, reduction_loops(nest.op)
    if any(map(constant_int, tiling.sizes[op.num_loops :])):
        raise Decline(f"there are more sizes than its {op.num_loops} loops")
    sizes, _ = make_plan(nest, tiling._replace(parallel=False))
    if not set(loops) <= set(reductions):
        raise Decline("a loop to be split is no reduction")
    split = [loop for loop in dict.fromkeys(loops or reductions) if loop in sizes]
    if not split:
        raise Decline("no reduction loop is tiled")
    if tiling.parallel and (racing := (sizes.keys() - split) & set(reductions)):
        raise Decline(f"the tiles of loop {min(racing)} would write to the same elements")
    return sizes, split


def _merge(rewriter: Rewriter, parts: Value, init: Value, combiner: Combiner) -> linalg.Reduce:
    merge = linalg.Reduce.build(
        arguments=[parts, init],
        dimensions=range(init.ranked_type.rank, parts.ranked_type.rank),
        region=empty_body([parts, init]),
        outputs=[init.type],
    )
    combiner.complete(rewriter, rewriter.insert(merge))
    return merge


def _sizes(
    builder: Builder, init: Value, layout: Sequence[int | None], extents: Sequence[Mixed]
) -> list[Mixed]:
    """The sizes of an output's partial results, static just where the output's are."""
    sizes = [
        shaped.size_of(builder, init, dim) if loop is None else extents[loop]
        for dim, loop in enumerate(layout)
    ]
    shape = init.ranked_type.shape
    return shaped.sizes_for(builder, sizes[: len(shape)], shape) + sizes[len(shape) :]


def _place(builder: Builder, span: Span, counter: Value, size: Mixed, tiling: Tiling) -> Span:
    """Where a tile accumulates, along the dimension that a reduction loop has added."""
    if not tiling.parallel:
        return Span(0, span.size)
    if tiling.counts_threads:
        return Span(counter, 1)
    return Span(affine.composed_apply(builder, Symbol(0) // Symbol(1), [counter, size]), 1)


def _partial_op(
    rewriter: Rewriter,
    nest: StructuredLoops,
    tile: Spans,
    places: Mapping[Value, Spans],
    split: Sequence[int],
    tiling: Tiling,
) -> linalg.StructuredOp:
    op = nest.op
    slices = nest.slices(rewriter, tile, range(len(op.inputs)))
    inputs = [slices[i].result if i in slices else each for i, each in enumerate(op.inputs)]
    inits = []
    for carried, place in places.items():
        box = as_box(place)
        kept = box.sizes[: -len(split)] if tiling.parallel else box.sizes
        type = carried.ranked_type.with_shape(shaped.static_sizes(kept))
        inits.append(rewriter.emit(tensor.ExtractSlice.create(carried, *box, type)))
    if tiling.parallel:
        partial = op.with_operands([*inputs, *inits])
    else:
        maps = [*op.indexing_maps[: len(inputs)]]
        maps += (each.with_results([*each.results, *map(Dim, split)]) for each in op.init_maps)
        kinds = [linalg.PARALLEL if i in split else k for i, k in enumerate(op.iterator_types)]
        partial = linalg.Generic.create(inputs, inits, maps, kinds, op.region.clone())
    recount(rewriter, rewriter.insert(partial), by_tile(as_box(tile)))
    return partial
