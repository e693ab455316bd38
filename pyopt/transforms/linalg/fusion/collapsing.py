"""Fuses a reshape with a generic op by merging the op's loops."""

from collections.abc import Sequence

from pyopt.analysis.reductions import reduction_loops
from pyopt.dialects import linalg, memref, shaped, tensor
from pyopt.dialects.linalg.generic import generic_like
from pyopt.dialects.linalg.named import WithOwnMaps
from pyopt.dialects.memref.common import STRIDED_MEMREF
from pyopt.dialects.memref.layout import layout_of
from pyopt.ir import DYNAMIC, AffineMap, Value
from pyopt.ir.types import MemRefType
from pyopt.rewrite import Decline, NoMatch, Replacement, Rewriter, pattern, producer
from pyopt.transforms.linalg.counters import recount_merged
from pyopt.transforms.linalg.fusion.control import Control, first_possible, produced_by

Run = tuple[int, ...]
"""Loops that become one, outermost first."""


@pattern
def collapse_over_expanded_operand(
    op: linalg.Generic, rewriter: Rewriter, control: Control
) -> Replacement:
    """op ins(expand_shape %a) outs(%b) -> expand_shape (op ins(%a) outs(collapse_shape %b))"""

    def attempt(position: int) -> Replacement:
        expand = producer(op.operands[position], tensor.ExpandShape)
        runs = _mergeable_runs(op, position, expand.groups)
        control(expand, op)
        return _collapse(op, runs, rewriter)[1]

    candidates = produced_by(tensor.ExpandShape, op.operands)
    return first_possible(candidates, attempt, NoMatch("no operand comes from tensor.expand_shape"))


@pattern
def collapse_producer(collapse: tensor.CollapseShape, rewriter: Rewriter, control: Control) -> None:
    """collapse_shape (generic ins(%a) outs(%b)) -> generic ins(collapse_shape %a) outs(...)"""
    op = producer(collapse.source, linalg.Generic)
    runs = _mergeable_runs(op, op.init_positions[collapse.source.index], collapse.groups)
    control(op, collapse)
    rewriter.replace(op, _collapse(op, runs, Rewriter.at(op, rewriter.listener))[1])


@pattern
def collapse_loops(op: linalg.Generic | linalg.Copy, rewriter: Rewriter, run: Run) -> None:
    """op ins(%a) outs(%b) -> expand_shape (op ins(collapse_shape %a) outs(collapse_shape %b))"""
    loops = range(op.num_loops)
    if len(run) < 2 or len(set(run).intersection(loops)) < len(run):
        raise Decline("the list does not name two or more of the op's loops, each once")
    merge_loops(op, rewriter, sorted([run, *((loop,) for loop in loops if loop not in run)]))


def merge_loops(
    op: linalg.StructuredOp, rewriter: Rewriter, runs: list[Run]
) -> linalg.StructuredOp:
    """Replaces the op by one with a loop for each run. Every loop is in one run."""
    if not all(_keeps(order, run) for order in _orders(op) for run in runs):
        raise Decline("the loops are not neighbours in every operand")
    for operand, map in zip(op.operands, op.indexing_maps, strict=True):
        if isinstance(operand.type, MemRefType) and not _is_dense(operand.type, _groups(map, runs)):
            raise Decline("the dimensions of a buffer may not be contiguous")
    merged, results = _collapse(op, runs, rewriter)
    rewriter.replace(op, results)
    return merged


def _is_dense(type: MemRefType, groups: shaped.Groups) -> bool:
    """Whether the dimensions of each group certainly follow one another in memory."""
    if type.has_identity_layout:
        return True
    if not STRIDED_MEMREF.accepts(type):
        return False
    strides = layout_of(type).strides
    return all(
        DYNAMIC not in (strides[dim], type.shape[dim])
        and strides[dim - 1] == strides[dim] * type.shape[dim]
        for group in groups
        for dim in group[1:]
    )


def _groups(map: AffineMap, runs: Sequence[Run]) -> list[range]:
    """The dimensions of an operand that become one."""
    lengths = {run[0]: len(run) for run in runs}
    return [range(dim, dim + lengths[i]) for dim, i in enumerate(map.selected_dims) if i in lengths]


def _orders(op: linalg.StructuredOp) -> list[Sequence[int]]:
    """The lists of loops in which each run must occur whole, or not at all."""
    if not all(map.is_projected_permutation for map in op.indexing_maps):
        raise Decline("the linalg op is indexed by more than plain loops")
    # Reductions must keep their order too, since floats do not add up the same in another.
    return [reduction_loops(op), *(map.selected_dims for map in op.indexing_maps)]


def _mergeable_runs(op: linalg.Generic, position: int, groups: shaped.Groups) -> list[Run]:
    """Every loop, merged with its neighbours in a group wherever all operands allow that."""
    if not op.is_on_tensors:
        raise Decline("the linalg op does not work on tensors")
    maps, orders = op.indexing_maps, _orders(op)
    candidates = (tuple(maps[position].selected_dims[dim] for dim in group) for group in groups)
    runs = [run for run in candidates if len(run) > 1 and all(_keeps(o, run) for o in orders)]
    if not runs:
        raise Decline("no reshaped dimensions are neighbours in every operand")
    merged = {loop for run in runs for loop in run}
    return sorted([*runs, *((loop,) for loop in range(op.num_loops) if loop not in merged)])


def _keeps(order: Sequence[int], run: Run) -> bool:
    """Whether the run occurs whole and in sequence, or not at all."""
    if run[0] not in order:
        return not set(run) & set(order)
    start = order.index(run[0])
    return tuple(order[start : start + len(run)]) == run


def _collapsed(operand: Value, groups: shaped.Groups) -> shaped.Collapse:
    """A tensor keeps its encoding."""
    if isinstance(type := operand.ranked_type, MemRefType):
        return memref.CollapseShape.create(operand, groups)
    merged = type.with_shape(shaped.collapsed_shape(type.shape, groups))
    return tensor.CollapseShape.create(operand, groups, merged)


def _collapse(
    op: linalg.StructuredOp, runs: list[Run], rewriter: Rewriter
) -> tuple[linalg.StructuredOp, list[Value]]:
    """The op on merged loops, and its results in their old shapes."""
    sizes = op.loop_sizes(rewriter)
    starts = {run[0]: number for number, run in enumerate(runs)}
    operands, maps, groupings = [], [], [_groups(map, runs) for map in op.indexing_maps]
    for operand, map, groups in zip(op.operands, op.indexing_maps, groupings, strict=True):
        loops = [starts[loop] for loop in map.selected_dims if loop in starts]
        maps.append(AffineMap.selecting(len(runs), loops))
        if len(groups) < len(map.results):
            operand = rewriter.emit(_collapsed(operand, groups))
        operands.append(operand)
    inputs, kinds = len(op.inputs), [op.iterator_types[run[0]] for run in runs]
    merged: linalg.StructuredOp
    if isinstance(op, linalg.Map | linalg.Pointwise) and not isinstance(op, WithOwnMaps):
        merged = rewriter.insert(op.with_operands(operands))  # these take any rank
    else:
        merged = rewriter.insert(generic_like(op, operands, maps, kinds))
    if merged.index_ops:
        recount_merged(rewriter, merged, runs, sizes)
    results = []
    for old, new in zip(op.results, merged.results, strict=True):
        map, groups = op.init_maps[old.index], groupings[inputs + old.index]
        if new.type is not old.type:
            shape = shaped.sizes_for(rewriter, map.select(sizes), old.ranked_type.shape)
            new = rewriter.emit(tensor.ExpandShape.create(new, groups, old.type, shape))
        results.append(new)
    return merged, results
