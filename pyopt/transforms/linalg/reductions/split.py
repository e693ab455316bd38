"""Splits a reduction loop into a parallel one and a shorter reduction, and merges afterwards."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.reductions import reduction_loops
from pyopt.dialects import bufferization, linalg, shaped, tensor
from pyopt.dialects.shaped.grouping import groups_of
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import TensorType, i1
from pyopt.rewrite import Builder, Decline, Rewriter
from pyopt.transforms.linalg.counters import recount_at_start
from pyopt.transforms.linalg.reductions.combiners import Combiner, combiners_for_parts
from pyopt.transforms.tensor.reshaping import expand_to


class Splitting(NamedTuple):
    factor: int
    position: int = 0  # of the new dimension, in the tensors of partial results
    inner_parallel: bool = False  # each part takes every `factor`th term, not a run of them
    by_scaling: bool = False  # inputs keep their shapes, and each part takes `factor` terms
    allocate: bool = False  # with `bufferization.alloc_tensor`, not `tensor.empty`


class Split(NamedTuple):
    """The new ops. With several outputs, the storage, fill and merge are those of the first."""

    storage: Operation
    fill: linalg.Fill
    partial: linalg.Generic
    merge: linalg.Generic


class _Loops(NamedTuple):
    """The old loop counts `outer * run + inner`. One of these two is the new, parallel loop."""

    old: int
    outer: int
    inner: int
    parallel: int
    runs: int
    run: int  # the length of each

    @property
    def parts(self) -> int:
        return self.runs if self.parallel == self.outer else self.run

    def to_old(self, rank: int) -> AffineMap:
        counters: list[AffineExpr] = [Dim(i) for i in range(rank + 1) if i != self.parallel]
        counters[self.old] = Dim(self.outer) * self.run + Dim(self.inner)
        return AffineMap.of(rank + 1, counters)


def split_reduction(op: linalg.StructuredOp, rewriter: Rewriter, how: Splitting) -> Split:
    """sum over k < 32 -> sum over p < 4 of (sum over k < 8), with the inner sums side by side"""
    loops = _plan(op, how)
    combiners = combiners_for_parts(op, [loops.old])
    to_old = loops.to_old(op.num_loops)

    inputs, maps = list(op.inputs), [map.compose(to_old) for map in op.indexing_maps]
    if not how.by_scaling:
        for i, map in enumerate(op.indexing_maps[: len(inputs)]):
            if loops.old in map.used_dims:
                inputs[i], maps[i] = _expanded(rewriter, inputs[i], map, to_old, loops)
    storages, fills = [], []
    for position, combiner in zip(op.init_positions, combiners, strict=True):
        storages.append(_storage(rewriter, op.operands[position], loops.parts, how))
        fills.append(combiner.start(rewriter, storages[-1].result))
        results = list(maps[position].results)
        results.insert(how.position, Dim(loops.parallel))
        maps[position] = maps[position].with_results(results)
    if how.by_scaling:  # no operand gives the sizes of the two loops
        maps.insert(len(inputs), AffineMap.selecting(to_old.num_dims, [loops.outer, loops.inner]))
        inputs.append(rewriter.emit(tensor.Empty.create([loops.runs, loops.run], i1)))
    kinds = list(op.iterator_types)
    kinds.insert(loops.parallel, linalg.PARALLEL)
    partial = rewriter.insert(linalg.Generic.create(inputs, [f.result for f in fills], maps, kinds))
    arguments = [*partial.body.arguments[: len(op.inputs)], *partial.init_arguments]
    rewriter.at_end(partial.body).inline(op.body, arguments)
    recount_at_start(rewriter, partial, to_old)
    each = zip(partial.results, op.inits, combiners, strict=True)
    merges = [
        _merge(rewriter, parts, init, combiner, how.position) for parts, init, combiner in each
    ]
    rewriter.replace(op, [merge.result for merge in merges])
    return Split(storages[0], fills[0], partial, merges[0])


def _plan(op: linalg.StructuredOp, how: Splitting) -> _Loops:
    if how.factor <= 1:
        raise Decline("the split factor must be greater than 1")
    reductions = reduction_loops(op)
    if not reductions or (len(reductions) > 1 and not how.by_scaling):
        raise Decline("it needs a single reduction loop")
    old = reductions[0]
    if (size := op.static_loop_sizes[old]) == DYNAMIC or size % how.factor:
        raise Decline(f"the reduction's size is not known to be a multiple of {how.factor}")
    if not all(0 <= how.position <= len(map.results) for map in op.init_maps):
        raise Decline(f"an output has no place {how.position} for the new dimension")
    rest = size // how.factor
    if how.by_scaling:
        return _Loops(old, old, old + 1, parallel=old, runs=rest, run=how.factor)
    indices = (index for map in op.indexing_maps for index in map.results)
    if any(old in index.dims and not isinstance(index, Dim) for index in indices):
        raise Decline("the reduction loop occurs in a compound index")
    if how.inner_parallel:
        return _Loops(old, old, old + 1, parallel=old + 1, runs=rest, run=how.factor)
    inner = old + (old >= how.position)
    return _Loops(old, how.position, inner, parallel=how.position, runs=how.factor, run=rest)


def _expanded(
    builder: Builder, input: Value, map: AffineMap, to_old: AffineMap, loops: _Loops
) -> tuple[Value, AffineMap]:
    """The input with two dimensions for each that the old loop indexes, and its map."""
    halves = [(Dim(loops.outer), loops.runs), (Dim(loops.inner), loops.run)]
    runs: Sequence[Sequence[tuple[AffineExpr, int]]] = [
        halves if index is Dim(loops.old) else [(index.substitute(to_old.results), size)]
        for index, size in zip(map.results, input.ranked_type.shape, strict=True)
    ]
    type = input.ranked_type.with_shape(size for run in runs for _, size in run)
    new_map = to_old.with_results(index for run in runs for index, _ in run)
    return expand_to(builder, input, groups_of(runs), type).result, new_map


def _storage(builder: Builder, init: Value, parts: int, how: Splitting) -> Operation:
    sizes = shaped.sizes_of(builder, init)
    sizes.insert(how.position, parts)
    kind = bufferization.AllocTensor if how.allocate else tensor.Empty
    type = TensorType(shaped.static_sizes(sizes), init.ranked_type.element)
    return builder.insert(kind.build(dynamic_sizes=shaped.dynamic_sizes(sizes), result=type))


def _merge(
    builder: Builder, parts: Value, init: Value, combiner: Combiner, position: int
) -> linalg.Generic:
    loops = range(parts.ranked_type.rank)
    kept = AffineMap.selecting(len(loops), (loop for loop in loops if loop != position))
    kinds = [linalg.REDUCTION if loop == position else linalg.PARALLEL for loop in loops]
    merge = linalg.Generic.create([parts], [init], [AffineMap.identity(len(loops)), kept], kinds)
    combiner.complete(builder, builder.insert(merge))
    return merge
